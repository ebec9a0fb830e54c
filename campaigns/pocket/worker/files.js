// This version's files, in the browser's cache. Each is kept under its checksum, so a new version
// fetches only those that have changed, and never overwrites one that the old version needs.
import { FILES, VERSION } from "./contents.js";

export const ROOT = registration.scope;

const CACHE = `loremark ${ROOT}`;
const TYPES = {
  css: "text/css",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

export class DownloadError extends Error {}

const keyOf = (name) => `${ROOT}pocket/files/${encodeURIComponent(FILES[name].checksum)}`;

// Another page of the same host may have emptied the cache.
export async function file(name) {
  const cache = await caches.open(CACHE);
  let kept = await cache.match(keyOf(name));
  if (!kept) {
    const content = await download(name, () => {});
    await cache.put(keyOf(name), new Response(content)).catch(console.warn);
    kept = new Response(content);
  }
  const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
  return new Response(kept.body, { headers: { "Content-Type": type } });
}

export const bytesOf = async (name) => new Uint8Array(await (await file(name)).arrayBuffer());

async function download(name, count) {
  try {
    const reply = await fetch(`${ROOT}${VERSION}/${name}.packed`, { cache: "no-store" });
    const packed = await read(reply, count);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
    if (btoa(String.fromCharCode(...digest)) !== FILES[name].checksum) throw new Error("It arrived damaged.");
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (error) {
    throw new DownloadError(`${name} could not be downloaded. ${error.message}`);
  }
}

async function read(reply, count) {
  if (!reply.ok) throw new Error(`The host answered ${reply.status}.`);
  const [reader, chunks] = [reply.body.getReader(), []];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    count(next.value.length);
  }
  return new Blob(chunks);
}

// Fetches all that is missing, and then runs `tryOut`. If this version is of no use, its files go.
export async function install(showProgress, tryOut) {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((name) => !held.has(keyOf(name)));
  const total = missing.reduce((sum, name) => sum + FILES[name].bytes, 0);
  let done = 0;
  const count = (bytes) => showProgress((done += bytes) / total);
  const keep = async (name) => cache.put(keyOf(name), new Response(await download(name, count)));
  try {
    const failed = (await Promise.allSettled(missing.map(keep))).find(({ reason }) => reason);
    if (failed) throw failed.reason;
    await tryOut();
  } catch (error) {
    // After a broken download, the next try goes on from here.
    if (!(error instanceof DownloadError)) await Promise.all(missing.map((name) => cache.delete(keyOf(name))));
    throw error;
  }
}

export async function removeOtherVersions() {
  const cache = await caches.open(CACHE);
  const ours = new Set(Object.keys(FILES).map(keyOf));
  const others = (await cache.keys()).filter(({ url }) => !ours.has(url));
  if (!registration.installing) await Promise.all(others.map((request) => cache.delete(request)));
}
