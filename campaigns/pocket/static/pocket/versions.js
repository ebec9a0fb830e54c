// Tells the shelf that a new version is ready, or why it could not be installed.

/** @param {string} root The site's address. */
export function watchForNewVersions(root) {
  const ready = document.getElementById("new-version");
  const failed = document.getElementById("not-upgraded");
  if (ready) offerNewVersion(ready);
  if (failed) tellOfFailedUpgrade(failed, root);
}

/**
 * Without a tap on the notice, a new version takes over once every page has been closed.
 * @param {HTMLElement} notice
 */
async function offerNewVersion(notice) {
  const registration = await navigator.serviceWorker.ready;
  const show = () => (notice.hidden = !registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", show);
  registration.onupdatefound = watch;
  watch();
  show();
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  notice.querySelector("button")?.addEventListener("click", () => registration.waiting?.postMessage("take over"));
}

/**
 * A browser tries the new version again at later visits, so a failure that no shelf heard is told then.
 * @param {HTMLElement} notice
 * @param {string} root
 */
function tellOfFailedUpgrade(notice, root) {
  new BroadcastChannel(`loremark install ${root}`).onmessage = ({ data }) => {
    notice.querySelector(".reason")?.replaceChildren(data.failure ?? "");
    notice.hidden = !data.failure;
  };
}
