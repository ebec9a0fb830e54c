// Makes a part of the page match a newer copy, and keeps each element that both have.
// So focus, scrolling, open folds and half-typed text need no putting back.
const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

const NAMING_ATTRIBUTES = ["id", "data-mark", "data-move", "data-square"];

// A form's fields hide its properties (`id`, `remove`, `action`), so attributes are read by name.
function identify(element) {
  const { tagName } = element;
  const names = NAMING_ATTRIBUTES.map((name) => element.getAttribute(name));
  if (names.some(Boolean)) return [tagName, ...names].join("|");
  if (tagName === "DETAILS") return words(element.querySelector("summary > b") ?? element.firstElementChild);
  if (tagName === "INPUT") return [element.type, element.name, isTickable(element) && element.value].join("|");
  return `${tagName}.${element.classList[0]}`;
}

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isTickable = (field) => ["checkbox", "radio"].includes(field.type);
const isTypedIn = (field) => Boolean(field) && field.value !== field.defaultValue;

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  // `seen` is the text that the typing began from. The server tells a clash by it.
  if (old.name === "seen" && isTypedIn(old.form.querySelector("[name=to]"))) return;
  const followsThePage = ["INPUT", "TEXTAREA"].includes(old.tagName) && !isTickable(old) && !isTypedIn(old);
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
  if (followsThePage && isTypedIn(old)) old.value = old.defaultValue;
}

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" && old.tagName === "DETAILS") continue;
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

// What goes is taken out first, so that what stays is not moved: that would take its focus.
// An element with `data-kept` is a script's own, and is left alone.
function morphChildren(old, fresh) {
  const isKept = (node) => isElement(node) && node.hasAttribute("data-kept");
  const twins = pairUp(old, fresh);
  const staying = new Set(twins.values());
  for (const node of [...old.childNodes]) {
    if (!staying.has(node) && !isKept(node)) old.removeChild(node);
  }
  let next = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    while (next && isKept(next)) next = next.nextSibling;
    const twin = twins.get(node);
    if (twin === next) next = next.nextSibling;
    else old.insertBefore(twin ?? node, next);
    if (twin) morph(twin, node);
  }
}

// Gives each fresh child its old twin, if it has one. Look-alikes are paired in order.
function pairUp(old, fresh) {
  const unpaired = new Map();
  for (const child of [...old.childNodes].filter(isElement)) {
    const identity = identify(child);
    if (!unpaired.has(identity)) unpaired.set(identity, []);
    unpaired.get(identity).push(child);
  }
  const twins = new Map();
  for (const child of [...fresh.childNodes].filter(isElement)) {
    const twin = unpaired.get(identify(child))?.shift();
    if (twin) twins.set(child, twin);
  }
  return twins;
}
