// Keeps the screen on while the page holds an element with `data-awake`.
// Browsers allow that only over HTTPS or on the computer itself, and end it when the tab is hidden.
let wakeLock = null; // a promise of the lock, or of null if it was refused

function keepAwake() {
  const isWanted = !document.hidden && document.querySelector("[data-awake]");
  if (isWanted) {
    wakeLock ??= navigator.wakeLock.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

if (navigator.wakeLock) {
  on("visibilitychange", keepAwake);
  on("page:drawn", keepAwake);
  // Safari may refuse until the page has been touched.
  on("click", async () => {
    const asked = wakeLock;
    const lock = await asked;
    if (wakeLock === asked && (!lock || lock.released)) wakeLock = null;
    keepAwake();
  });
  keepAwake();
}
