// Loremark itself. Requests take turns, and one that changes something is answered once that is stored.
import { Database } from "./database.js";
import { ROOT } from "./files.js";
import { brokenPage, notSavedPage } from "./pages.js";
import { startPython } from "./python.js";

const NO_BODY = [204, 205, 304];
const REDIRECTS = [301, 302, 303, 307, 308];

let running = null; // `{ gateway, database }`
let queue = Promise.resolve();
let requests = 0; // in the queue

export const isAsleep = () => !running && !requests;

function inTurn(work) {
  requests += 1;
  const result = queue.then(work).finally(() => (requests -= 1));
  queue = result.catch(() => {});
  return result;
}

// Python is not trusted again after an error that Django did not catch.
async function withApp(work) {
  try {
    if (!running) {
      const python = await startPython();
      running = { gateway: python.gateway, database: new Database(python) };
    }
    await running.database.catchUp();
    return await work(running);
  } catch (error) {
    running = null;
    throw error;
  }
}

export const wake = () => inTurn(() => running || withApp(() => {}));

// Migrates the campaigns in memory and draws their shelf. It stores nothing, and throws if either fails.
export function rehearse() {
  const shelf = new Request(ROOT);
  return inTurn(() =>
    withApp(({ gateway }) => {
      if (!call(gateway, shelf, new Uint8Array()).ok) throw new Error("The list of campaigns could not be shown.");
    }),
  );
}

export async function answer(request, tab) {
  const isChange = request.method === "POST";
  try {
    const body = new Uint8Array(await request.arrayBuffer());
    return await inTurn(() => withApp((app) => answerAndStore(app, request, body, tab)));
  } catch (error) {
    console.error(error);
    return isChange ? notSavedPage(error) : brokenPage(error);
  }
}

async function answerAndStore({ gateway, database }, request, body, tab) {
  const isChange = request.method === "POST";
  const response = call(gateway, request, body);
  try {
    const hasChanged = await database.save();
    if (hasChanged && isChange) tellOtherTabs(tab);
  } catch (error) {
    console.warn(error);
    // With a full store, every page can still be read, and every campaign exported.
    if (isChange) return notSavedPage(error);
  }
  return response;
}

async function tellOtherTabs(tab) {
  for (const other of await clients.matchAll()) {
    if (other.id !== tab) other.postMessage("changed");
  }
}

// A worker is not shown a request's cookies, its Referer or its Accept-Language.
function call(gateway, request, body) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const given = [
    ...request.headers,
    ["cookie", `loremark_zone=${timeZone}`],
    ["referer", request.referrer],
    ["accept-language", navigator.languages.join(",")],
  ];
  const answered = gateway.answer(request.method, request.url, JSON.stringify(given), body);
  const [status, pairs, content] = answered.toJs();
  answered.destroy();
  const headers = new Headers(JSON.parse(pairs));
  if (REDIRECTS.includes(status)) return Response.redirect(new URL(headers.get("Location"), request.url), status);
  if (NO_BODY.includes(status)) return new Response(null, { status, headers });
  headers.set("Content-Length", content.length); // without it, Safari may not finish a download
  return new Response(content, { status, headers });
}
