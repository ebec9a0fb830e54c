// Keeps this device in step with the others, and says when it is not. It builds on swap.js.
const POLL_MS = 1500; // as slow as it can be for every device to follow within two seconds
const SLOW_MS = 1500;

const TROUBLES = {
  none: "",
  away: "Loremark is out of reach, so taps are not saved.",
  slow: "Not saved yet. Waiting for Loremark…",
  // With no answer, there is no telling whether the tap arrived.
  lost: "Not saved. Loremark is out of reach. When it is back, see where the game stands.",
  back: "Loremark is back. Check whether your last tap counted.",
  crossed: "Not saved. The page changed as you tapped. See where the game stands.",
  403: "Not saved. This page has expired, or you may only watch. Reload it.",
  404: "Not saved. This campaign is no longer here.",
  failed: "Not saved. Loremark could not store that. Try again.",
};

const banner = document.getElementById("trouble");
let trouble = "none";

function showTrouble(kind) {
  if (kind !== trouble) banner.textContent = TROUBLES[kind];
  trouble = kind;
}

banner.addEventListener("click", () => showTrouble("none"));

// The second half of a double tap is dropped in silence, but not a tap that crossed an update.
document.addEventListener("click", ({ target, defaultPrevented }) => {
  if (defaultPrevented && target.closest("[data-resting=update] button")) showTrouble("crossed");
}, true);

// This device's own requests.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const saves = requestConfig.verb === "post";
  const slow = saves && setTimeout(() => showTrouble("slow"), SLOW_MS);
  const unanswered = () => showTrouble(saves ? "lost" : "away");
  xhr.addEventListener("loadend", () => clearTimeout(slow));
  xhr.addEventListener("error", unanswered);
  xhr.addEventListener("timeout", unanswered);
  xhr.addEventListener("load", () => {
    if ([200, 409, 422].includes(xhr.status)) showTrouble("none");
    else if (!saves || [502, 504].includes(xhr.status)) unanswered();
    else showTrouble(xhr.status in TROUBLES ? xhr.status : "failed");
  });
});

// The text at `url`, which is empty if there is no news or the visitor has to be sent elsewhere.
async function ask(url) {
  const signal = AbortSignal.timeout(htmx.config.timeout);
  const reply = await fetch(url, { headers: { "HX-Request": "true" }, signal });
  const elsewhere = reply.status === 404 ? page().dataset.address : reply.headers.get("HX-Redirect");
  if (elsewhere) location.assign(elsewhere);
  else if (!reply.ok) throw new Error(`Loremark answered ${reply.status}`);
  return elsewhere ? "" : reply.text();
}

async function catchUp() {
  const shown = page();
  const { poll, address } = shown.dataset;
  // A tap's answer is newer than anything asked for before it, and says the last word.
  // A button that was swapped while pressed would never be clicked.
  const isOvertaken = () => page() !== shown || shown.querySelector(".htmx-request, button:active");
  if (!poll || document.hidden || isOvertaken()) return;
  try {
    const html = (await ask(poll)) && (await ask(address));
    if (isOvertaken()) return;
    if (html) showUpdate(html);
    showTrouble({ away: "none", lost: "back" }[trouble] ?? trouble);
  } catch {
    if (!isOvertaken()) showTrouble({ none: "away", back: "lost" }[trouble] ?? trouble);
  }
}

(async function follow() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    await catchUp();
  }
})();
