// Keeps the worker's Python running while a page is open, and shows when it has to start again.
const NUDGE_MS = 10000; // a browser stops a worker that has been idle for about 30 seconds
const NOTICED_MS = 600;

/** @param {string} root The site's address. */
export function keepPythonAwake(root) {
  const words = document.querySelector("meta[name=waking]")?.getAttribute("content") ?? "";
  const notice = document.createElement("p");
  notice.id = "waking";
  notice.setAttribute("role", "status");
  document.body.prepend(notice);
  let isNudging = false;

  async function nudge() {
    if (document.hidden || isNudging || document.querySelector("form[data-sent]")) return;
    isNudging = true;
    const noticing = setTimeout(() => (notice.textContent = words), NOTICED_MS);
    await fetch(`${root}pocket/awake`).catch(() => {});
    clearTimeout(noticing);
    notice.textContent = "";
    isNudging = false;
  }

  setInterval(nudge, NUDGE_MS);
  document.addEventListener("visibilitychange", nudge);
  addEventListener("pageshow", nudge);
}
