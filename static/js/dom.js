// Small helpers for the document.
//
// A form's fields hide its properties (`id`, `action`, `remove`), so a form's attributes are read by name.

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement | null}
 */
export const find = (selector, root = document) => root.querySelector(selector);

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)].map(asHtml);

const asHtml = (/** @type {Node} */ node) => /** @type {HTMLElement} */ (node);

/**
 * Returns an element that the templates always provide.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function get(selector, root = document) {
  const found = find(selector, root);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const page = () => get("#page");

/**
 * @param {Element} owner
 * @param {string} name
 */
export const attribute = (owner, name) => owner.getAttribute(name) ?? "";

/**
 * Returns what an event happened in, if that matches the selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {(event: DocumentEventMap[Type]) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export const on = (type, listener, options) => document.addEventListener(type, listener, options);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Returns a copy that belongs to a template's document. One in the page's would look up each of its icons.
 * @param {HTMLElement} original
 */
export function copyOf(original) {
  const { content } = element("template", {});
  return content.appendChild(content.ownerDocument.importNode(original, true));
}

/** @param {string} id A `template` element's. */
export function fromTemplate(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (get(`#${id}`));
  return copyOf(get("*", content));
}

/** @param {Element | null} holder */
export const textOf = (holder) => holder?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/**
 * Some phones ignore `preventScroll`.
 * @param {HTMLElement | null} target
 */
export function focusInPlace(target) {
  const { scrollX, scrollY } = window;
  target?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
}

/**
 * Lists on the root's `data-busy` what the page is waiting for: "taps" to be shown, or another "page".
 * @param {"taps" | "page"} what
 * @param {boolean} isBusy
 */
export function setBusy(what, isBusy) {
  const { dataset } = document.documentElement;
  const others = (dataset.busy?.split(" ") ?? []).filter((each) => each !== what);
  const busy = [...others, ...(isBusy ? [what] : [])].join(" ");
  if (busy) dataset.busy = busy;
  else delete dataset.busy;
}

/**
 * Returns a switch that has the browser ask before the page is left.
 * It listens only while it is on, since a listener may keep the page out of the Back button's cache.
 */
export function leavingGuard() {
  const ask = (/** @type {Event} */ event) => event.preventDefault();
  return (/** @type {boolean} */ isOn) => (isOn ? addEventListener : removeEventListener)("beforeunload", ask);
}
