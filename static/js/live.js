// Keeps this device in step with the others. It uses `page` and `showTrouble` from swap.js.
const POLL_MS = 1000;
const OUT_OF_REACH = "Loremark is out of reach, so taps are not saved. Trying again…";

async function catchUp() {
  const { poll, address } = page().dataset;
  if (!poll || document.hidden || page().querySelector(".htmx-request")) return;
  const banner = document.getElementById("trouble");
  try {
    const reply = await fetch(poll, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(5000) });
    if (reply.status >= 500) throw new Error("the server is failing");
    if (reply.headers.has("HX-Redirect")) return location.assign(reply.headers.get("HX-Redirect"));
    if (reply.status === 404) return location.assign(address);
    if (banner.textContent === OUT_OF_REACH) showTrouble("");
    if (banner.textContent.includes("out of reach")) showTrouble("Loremark is back. Check whether your last tap counted.");
    const isCurrent = poll === page().dataset.poll && !page().querySelector(".htmx-request");
    if (reply.status === 200 && isCurrent) await htmx.ajax("GET", address, { target: page(), swap: "outerHTML" });
  } catch {
    if (!banner.textContent.startsWith("Not saved")) showTrouble(OUT_OF_REACH);
  }
}

(async function follow() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await catchUp();
  }
})();

document.getElementById("trouble").addEventListener("click", () => showTrouble(""));
