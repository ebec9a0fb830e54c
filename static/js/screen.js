// Owns the page as the server last sent it, and draws that with what the other modules add.
import { attribute, copyOf, find, focusInPlace, page } from "./dom.js";
import { identifyControls, morph } from "./morph.js";

identifyControls(page());
let served = copyOf(page());
let isDrawDue = false;
/** @type {((copy: HTMLElement) => void)[]} */
const painters = [];
/** @type {(() => void)[]} */
const watchers = [];

/** @param {(copy: HTMLElement) => void} painter Adds to a copy of the page, just before it is drawn. */
export const onDrawing = (painter) => painters.push(painter);

/** @param {() => void} watcher */
export const onDrawn = (watcher) => watchers.push(watcher);

/** @param {string} name Of one of the page's `data-` attributes, which templates/base.html lists. */
export const shown = (name) => attribute(served, `data-${name}`);

export const servedCopy = () => copyOf(served);

/**
 * Returns one part of an address's query.
 * @param {string} address
 * @param {string} name
 */
export const partOf = (address, name) => new URL(address, location.href).searchParams.get(name) ?? "";

/** Returns the page, view and drawer that are showing, as one string. */
export function place() {
  const parts = ["view", "open", "key"].map((name) => partOf(shown("address"), name));
  return [location.pathname, ...parts].join("|");
}

/** @param {HTMLElement} fresh */
export function show(fresh) {
  identifyControls(fresh);
  served = fresh;
  draw();
}

export function draw() {
  isDrawDue = false;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const copy = copyOf(served);
  find("[autofocus]", copy)?.removeAttribute("autofocus");
  for (const painter of painters) painter(copy);
  morph(page(), copy);
  htmx.process(page());
  for (const watcher of watchers) watcher();
  if (document.activeElement !== document.body || focused === document.body) return;
  focusInPlace(focused.isConnected ? focused : (find("#drawer-name") ?? find("[data-result], .current > h2")));
}

/** Draws once the running script is done. It is safe to call from within a drawing. */
export function drawSoon() {
  isDrawDue = true;
  queueMicrotask(() => isDrawDue && draw());
}
