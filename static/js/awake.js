// Keeps the screen on while the page holds an element with `data-awake`.
// Browsers allow that only over HTTPS or on the computer itself, and end it when the tab is hidden.
import { find, on } from "./dom.js";
import { onDrawn } from "./screen.js";

/** @type {Promise<WakeLockSentinel | null> | null} It gives null if the lock was refused. */
let wakeLock = null;

function keepAwake() {
  if (!document.hidden && find("[data-awake]")) {
    wakeLock ??= navigator.wakeLock.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

if (navigator.wakeLock) {
  on("visibilitychange", keepAwake);
  onDrawn(keepAwake);
  // Safari may refuse until the page has been touched.
  on("click", async () => {
    const asked = wakeLock;
    const lock = await asked;
    if (wakeLock === asked && (!lock || lock.released)) wakeLock = null;
    keepAwake();
  });
  keepAwake();
}
