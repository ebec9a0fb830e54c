// Has idiomorph make a part of the page match a newer copy, and keep what the player has done in it.
import { attribute, find, findAll, textOf } from "./dom.js";

const TEXT_FIELDS = "input:not([type=hidden], [type=checkbox], [type=radio], [type=file]), textarea";
const CHANGING_FIELDS = /^(csrfmiddlewaretoken|revision|head|back|seen.*)$/;
const LINK_PARTS = ["view", "open", "key"];

/** @param {ParentNode} root */
export const textFieldsIn = (root) => /** @type {HTMLInputElement[]} */ (findAll(TEXT_FIELDS, root));

/** @param {ParentNode} root */
export const typedFieldsIn = (root) => textFieldsIn(root).filter((field) => field.value !== field.defaultValue);

/**
 * Gives an id to each control that has none. Without ids, a morph can turn a button into another move's.
 * @param {HTMLElement} root
 */
export function identifyControls(root) {
  const counts = new Map();
  for (const control of findAll(`form, details, a[hx-boost], [data-square], select, ${TEXT_FIELDS}`, root)) {
    if (control.hasAttribute("id")) continue;
    const zone = control.parentElement?.closest("form, .view, #drawer, #dock")?.getAttribute("id");
    const identity = encodeURIComponent([zone, control.tagName, ...traitsOf(control)].join("_"));
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    control.setAttribute("id", `${identity}-${counts.get(identity)}`);
  }
}

/**
 * Returns what tells a control from others of its kind, and stays the same from page to page.
 * @param {HTMLElement} control
 */
function traitsOf(control) {
  if (control instanceof HTMLAnchorElement) {
    const { searchParams } = new URL(attribute(control, "href"), location.href);
    return LINK_PARTS.map((part) => searchParams.get(part));
  }
  if (control instanceof HTMLDetailsElement) return [textOf(find("summary > b", control) ?? find("summary", control))];
  if (!(control instanceof HTMLFormElement)) return [control.dataset.square ?? attribute(control, "name")];
  const hidden = findAll("[type=hidden]", control).filter((field) => !CHANGING_FIELDS.test(attribute(field, "name")));
  return [attribute(control, "action").split("?")[0], ...hidden.map((field) => attribute(field, "value"))];
}

/**
 * Returns the fields that the player has changed, which a morph must leave as they are.
 * @param {HTMLElement} root
 * @returns {Set<Element>}
 */
function changedFields(root) {
  const typed = typedFieldsIn(root);
  // A `seen` field holds the text that the typing began from. The server tells a clash by it.
  const seen = typed.flatMap(({ form, name }) =>
    form ? findAll(`[name=seen], [name="seen:${CSS.escape(name)}"]`, form) : [],
  );
  const inputs = [...root.querySelectorAll("input")];
  const ticked = inputs.filter((input) => input.checked !== input.defaultChecked);
  const groups = inputs.filter((input) => ticked.some(({ form, name }) => form === input.form && name === input.name));
  const options = [...root.querySelectorAll("select")].flatMap((select) => {
    const all = [...select.options];
    return all.some((option) => option.selected !== option.defaultSelected) ? all : [];
  });
  return new Set([...typed, ...seen, ...groups, ...options]);
}

/**
 * An element with `data-kept` is a script's own, and stays.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const changed = changedFields(old);
  const folds = new Set(findAll("details", old));
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (node, twin) => !node.isEqualNode(twin),
      beforeNodeRemoved: (node) => !(node instanceof Element && node.hasAttribute("data-kept")),
      beforeAttributeUpdated(name, node) {
        if (name === "open") return !folds.has(/** @type {HTMLElement} */ (node));
        return !(["value", "checked", "selected"].includes(name) && changed.has(node));
      },
    },
  });
}
