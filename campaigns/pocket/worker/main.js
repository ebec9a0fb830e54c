// The service worker: installs a version whole or not at all, and answers every request for the site.
import { answer, isAsleep, rehearse, wake } from "./app.js";
import { FILES } from "./contents.js";
import { ROOT, file, install, removeOtherVersions } from "./files.js";
import { brokenPage, databaseFile, reasonFor, wakingPage } from "./pages.js";
import { load, storeCopy, storedCopy } from "./storage.js";

const installer = new BroadcastChannel(`loremark install ${ROOT}`);

let hasShownWaking = false;

const OWN_ADDRESSES = {
  "pocket/awake": () => wake().then(() => new Response(null, { status: 204 })),
  "pocket/database": async () => databaseFile((await load()).bytes, "loremark.sqlite3"),
  "pocket/copy": async () => databaseFile(await storedCopy(), "loremark-before-upgrade.sqlite3"),
};

// Until this has ended well, the old version goes on as if nothing had happened.
async function tryOut() {
  installer.postMessage({ isPreparing: true });
  await rehearse();
  const { label, bytes } = await load();
  if (label) await storeCopy(bytes); // which shows that there is room for it
}

addEventListener("install", (event) => {
  const installing = install((progress) => installer.postMessage({ progress }), tryOut);
  installing.catch((error) => {
    console.error(error);
    installer.postMessage({ failure: reasonFor(error) });
  });
  event.waitUntil(installing);
});

addEventListener("activate", (event) => event.waitUntil(removeOtherVersions()));

addEventListener("message", ({ data }) => {
  if (data === "take over") skipWaiting();
});

async function respond({ request, clientId }, path) {
  // A page that was open during an upgrade still names the old version's folder.
  const name = path.replace(/^v-\w+\//, "");
  if (Object.hasOwn(FILES, name)) return file(name);
  if (Object.hasOwn(OWN_ADDRESSES, path)) return OWN_ADDRESSES[path]();
  // Only once, so that a Python which cannot start gets to say why.
  if (isAsleep() && !hasShownWaking && request.mode === "navigate" && request.method === "GET") {
    hasShownWaking = true;
    return wakingPage();
  }
  return answer(request, clientId);
}

addEventListener("fetch", (event) => {
  const { url } = event.request;
  const path = url.slice(ROOT.length).split(/[?#]/)[0];
  if (!url.startsWith(ROOT)) return;
  const response = respond(event, path).catch(brokenPage);
  event.respondWith(response);
  event.waitUntil(response); // a tap is stored even if its page has gone
});
