// A page's side of the pocket edition. It builds on the usual scripts, which have run before it.
const ROOT = new URL("../../../", import.meta.url).href;
const NUDGE_MS = 10000; // a browser stops a worker that has been idle for about 30 seconds
const NOTICED_MS = 600;

const waking = element("p", { id: "waking" });
waking.setAttribute("role", "status");
document.body.prepend(waking);

let isNudging = false;

async function keepPythonAwake() {
  if (document.hidden || isNudging || document.querySelector("form[data-sent]")) return;
  isNudging = true;
  const noticing = setTimeout(() => (waking.textContent = "Waking Loremark…"), NOTICED_MS);
  await fetch(`${ROOT}pocket/awake`).catch(() => {});
  clearTimeout(noticing);
  waking.textContent = "";
  isNudging = false;
}

setInterval(keepPythonAwake, NUDGE_MS);
on("visibilitychange", keepPythonAwake);
addEventListener("pageshow", keepPythonAwake);

// There is no stream of news. The worker tells the other tabs of a change.
navigator.serviceWorker.onmessage = () => checkPage();

// A link that downloads may go round the worker, and a home-screen app may have no downloads.
async function offerExport(address) {
  const reply = await fetch(address);
  if (!reply.ok) return location.assign(address);
  const [, plain, encoded] = reply.headers.get("Content-Disposition").match(/filename(?:="(.*)"|\*=utf-8''(.*))/);
  const file = new File([await reply.blob()], plain ?? decodeURIComponent(encoded), { type: "application/json" });
  if (await wasOfferedToShare(file)) return;
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

// Some phones share only a few types of file.
async function wasOfferedToShare(file) {
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.({ files: [file] })) return false;
  return navigator.share({ files: [file] }).then(() => true, (error) => error.name === "AbortError");
}

on("click", (event) => {
  const link = event.target.closest("a[href$='/export/']");
  if (!link) return;
  event.preventDefault();
  offerExport(link.href).catch(() => location.assign(link.href));
}, true);

async function askToKeepStorage() {
  const warning = document.getElementById("may-be-cleared") ?? {};
  warning.hidden = Boolean(await navigator.storage?.persisted());
  if (!warning.hidden) warning.hidden = Boolean(await navigator.storage?.persist());
}

// Otherwise a new version takes over once every page has been closed.
async function offerNewVersion(notice) {
  const registration = await navigator.serviceWorker.ready;
  const show = () => (notice.hidden = !registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", show);
  registration.onupdatefound = watch;
  watch();
  show();
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  notice.querySelector("button").onclick = () => registration.waiting?.postMessage("take over");
}

// A browser tries the new version again at later visits, so a failure that no shelf heard is told then.
function tellOfFailedUpgrade(notice) {
  new BroadcastChannel(`loremark install ${ROOT}`).onmessage = ({ data }) => {
    notice.querySelector(".reason").textContent = data.failure ?? "";
    notice.hidden = !data.failure;
  };
}

askToKeepStorage();
if (document.getElementById("new-version")) {
  offerNewVersion(document.getElementById("new-version"));
  tellOfFailedUpgrade(document.getElementById("not-upgraded"));
}
