// Shows the pages that the server sends, keeps the reader's place, and tells them what is new.
//
// Before each drawing, `page:drawing` gives other scripts a copy to add to. `page:drawn` follows.
const page = () => document.getElementById("page");
const on = (type, listener, options) => document.addEventListener(type, listener, options);
const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const isTable = () => Boolean(document.getElementById("dock")); // or a board

let served = page().cloneNode(true); // the page as the server last sent it

// A new node is spoken even when it says what the last one said.
function announce(textContent) {
  if (textContent) document.getElementById("announcer").replaceChildren(element("span", { textContent }));
}

// A mark reads no passage, so the one that is still showing is not said again.
function news({ isMark } = {}) {
  const passages = isMark ? "" : ", .latest:not([data-announce]) h3";
  const said = page().querySelectorAll(`[data-announce]${passages}`);
  return [...new Set([...said].map(words))].join(". ");
}

// Some phones ignore `preventScroll`.
function focusInPlace(target) {
  const { scrollX, scrollY } = window;
  target?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
}

function draw() {
  const focused = document.activeElement;
  const copy = served.cloneNode(true);
  emit("page:drawing", copy);
  morph(page(), copy);
  emit("page:drawn");
  if (document.activeElement !== document.body || focused === document.body) return;
  const nearest = page().querySelector("#drawer-name") ?? page().querySelector("[data-result], .current > h2");
  focusInPlace(focused.isConnected ? focused : nearest);
}

function show(reply) {
  document.title = reply.title;
  served = reply.getElementById("page");
  draw();
}

// Shows a page that this device did not ask for. What is being read stays where it is on the screen.
function showUpdate(reply, { isOwn }) {
  const before = { ...page().dataset };
  const anchor = scrollY > 0 && document.elementFromPoint(innerWidth / 2, innerHeight / 4);
  const top = anchor && anchor.getBoundingClientRect().top;
  show(reply);
  const { movedAt, revision } = page().dataset;
  const hasMoved = movedAt !== before.movedAt;
  if (hasMoved) rest("update");
  else if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  const hasMarked = revision !== before.revision && !isOwn;
  if (hasMarked && !restingAfter()) rest("mark");
  if (hasMoved || hasMarked) announce(news({ isMark: !hasMoved }) || "This page has been updated.");
}

// Shows the answer to this device's own move. A small one leaves the page where it is.
function showResult(reply) {
  for (const form of page().querySelectorAll("form:not([data-mark])")) HTMLFormElement.prototype.reset.call(form);
  for (const fold of page().querySelectorAll("details.folded")) fold.open = false;
  show(reply);
  const result = page().querySelector("[data-result]");
  focusInPlace(result);
  if (result?.dataset.result === "news") scrollTo(0, 0);
  rest("move");
  announce(news());
}
