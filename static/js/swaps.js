// Has htmx fetch pages, and hands each one that it swaps in to whoever asked for it.
//
// The "morph" swap is ours, since under the CSP idiomorph's own extension can take no options.
import { find, get, on, page, setBusy } from "./dom.js";
import { showReach } from "./notices.js";
import { outbox, readersHere } from "./table.js";
import { say } from "./words.js";

/** @typedef {(fresh: HTMLElement) => boolean} Receiver Shows a page if it is still wanted, and says if it did. */

const PAGE_STATUSES = [200, 409, 422];

/** @type {WeakMap<XMLHttpRequest, Receiver>} */
const receivers = new WeakMap();
/** @type {WeakSet<XMLHttpRequest>} */
const withPages = new WeakSet();
/** @type {XMLHttpRequest} htmx 2 does not tell a swap which request it is for. */
let swapping;
let isPageLeft = false;

/** Is a whole page on its way to replace this one? */
export const isLeaving = () => isPageLeft;

/** @param {XMLHttpRequest} xhr */
export const hasPage = (xhr) => withPages.has(xhr);

/**
 * Resolves when a request of htmx's has ended, however it ended.
 * @param {XMLHttpRequest} xhr
 * @param {Receiver} receiver
 * @returns {Promise<XMLHttpRequest>}
 */
export function receive(xhr, receiver) {
  receivers.set(xhr, receiver);
  return new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(xhr)));
}

/**
 * Makes a request from one of the elements that document.html keeps for that.
 * @param {string} selector
 * @param {{ method: string, url: string, headers?: Record<string, string>, values?: FormData }} asked
 * @param {Receiver} receiver
 * @returns {Promise<XMLHttpRequest>}
 */
export function request(selector, { method, url, headers, values }, receiver) {
  const source = get(selector);
  return new Promise((resolve) => {
    source.addEventListener("htmx:beforeSend", ({ detail }) => resolve(receive(detail.xhr, receiver)), { once: true });
    htmx.ajax(method, url, { source, headers, values }).catch(() => {}); // the xhr tells of a failure
  });
}

/**
 * Acts on the end of a request for a page. One that Loremark no longer has is loaded whole, to say why.
 * @param {XMLHttpRequest} xhr
 */
export function noteFetched(xhr) {
  const isOwnError = [403, 404].includes(xhr.status) && xhr.responseText.includes('id="page"');
  if (isOwnError && !outbox.waiting().length) leaveFor(xhr.responseURL);
  if (!isPageLeft) showReach(hasPage(xhr) || isOwnError);
}

/** @param {string} url */
export function leaveFor(url) {
  noteLeaving();
  const [address, fragment] = url.split("#");
  // For a place on this same page, the browser would only scroll.
  if (fragment && address === location.pathname + location.search) location.reload();
  else location.assign(url);
}

function noteLeaving() {
  isPageLeft = true;
  setBusy("page", true);
}

addEventListener("pageshow", () => {
  isPageLeft = false;
  setBusy("page", false);
});

// Loremark is turning this device away. The page that htmx goes to says why, and names the taps that were lost.
on("htmx:beforeOnLoad", ({ detail }) => {
  const url = detail.xhr.getResponseHeader("HX-Redirect");
  if (!url) return;
  noteLeaving();
  const readers = { ...readersHere(), path: new URL(url, location.href).pathname };
  for (const tap of outbox.taps.all()) outbox.refuse(tap, say("turnedAway"), readers);
});

on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== page()) return;
  swapping = detail.xhr;
  detail.shouldSwap = PAGE_STATUSES.includes(swapping.status);
  detail.isError = false;
});

htmx.defineExtension("morph", {
  handleSwap(style, _target, fragment) {
    if (style !== "morph") return false;
    const fresh = find("#page", fragment); // a Wi-Fi's sign-in page may answer in Loremark's place
    if (!fresh) return [];
    withPages.add(swapping);
    if (receivers.get(swapping)?.(fresh)) document.title = fragment.title;
    return [];
  },
});
