// Swapping one page for the next: keeping the reader's place, and telling them what is new.
const REST_MS = 350;
const FIELDS = "input:not([type=hidden]), select, textarea";
const CONTROLS = `${FIELDS}, a[href], button, summary, [tabindex]`;

// A new page's forms are htmx's from the moment that they show.
htmx.config.defaultSettleDelay = 0;

const page = () => document.getElementById("page");
const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";
const openPanel = () => document.querySelector(".dock details[open] > .panel");

// A new node is spoken even when it says what the last one said.
function announce(text) {
  const line = Object.assign(document.createElement("span"), { textContent: text });
  document.getElementById("announcer").replaceChildren(line);
}

const newsIn = (root) =>
  [...root.querySelectorAll("[data-announce], .latest:not([data-announce]) h3")].map(words).join(". ");

// Few elements have ids, so each is known by what it says and by the move that its form makes.
function identify(element) {
  if (element.dataset.square) return element.dataset.square;
  if (element.matches("details")) return identify(element.querySelector("summary"));
  const hidden = [...(element.form?.querySelectorAll("[type=hidden]") ?? [])];
  const move = hidden.filter(({ name }) => !/^(csrf|revision)/.test(name)).map(({ value }) => value);
  const label = element.closest("label") ?? element.querySelector("summary > b") ?? element;
  return [element.tagName, move, element.name, element.id || words(label)].join("|");
}

function byIdentity(selector) {
  const found = new Map();
  for (const element of page().querySelectorAll(selector)) {
    let key = identify(element);
    while (found.has(key)) key += "+";
    found.set(key, element);
  }
  return found;
}

function isFilledIn(field) {
  if (field.matches("select")) return true;
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

// Returns a function that puts the reader back where they are now, once the page is swapped.
// A move that was made is finished with its form: only the briefing's folds stay open.
function markPlace({ moved }) {
  const open = [...byIdentity(moved ? ".fold, .ruling" : "details")].filter(([, fold]) => fold.open);
  const filled = moved ? [] : [...byIdentity(FIELDS)].filter(([, field]) => isFilledIn(field));
  const scrolled = openPanel()?.scrollTop ?? 0;
  const refocus = markFocus();
  return () => {
    const [folds, fields] = [byIdentity("details"), byIdentity(FIELDS)];
    for (const [key] of open) folds.get(key)?.setAttribute("open", "");
    for (const [key, { value, checked }] of filled) Object.assign(fields.get(key) ?? {}, { value, checked });
    openPanel()?.scrollTo(0, scrolled);
    refocus();
  };
}

// Focus that was on something now gone falls to the square last picked, or else to the result.
function markFocus() {
  const [key, old] = [...byIdentity(CONTROLS)].find(([, each]) => each === document.activeElement) ?? [];
  if (!old) return () => {};
  const { selectionStart, selectionEnd } = old;
  const picked = page().querySelector("[data-square][aria-pressed]")?.dataset.square;
  return () => {
    const controls = byIdentity(CONTROLS);
    const same = controls.get(key);
    const fallback = controls.get(picked) ?? page().querySelector("[data-result], [data-square]");
    (same ?? fallback)?.focus({ preventScroll: true });
    if (Number.isInteger(selectionStart)) same?.setSelectionRange(selectionStart, selectionEnd);
  };
}

// A small move leaves the page where it is. A passage or a refusal is brought into view.
function showResult() {
  const result = page().querySelector("[data-result]");
  result?.focus({ preventScroll: true });
  if (!result?.matches(".failure, [data-result=news]")) return;
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) scrollTo(0, 0);
  result.scrollIntoView({ block: "nearest" });
}

// A new page ignores taps for a moment, so that one meant for the old page answers nothing.
function rest(after) {
  const { dataset } = page();
  dataset.resting = after;
  setTimeout(() => delete dataset.resting, REST_MS);
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Squares are tapped in quick succession on purpose.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-resting] :is(button:not([data-square]), summary)")) swallow(event);
}, true);

// Shows a page that someone else's change made necessary.
function showUpdate(html) {
  const said = words(page());
  const returnToPlace = markPlace({ moved: false });
  htmx.swap(page(), html, { swapStyle: "outerHTML" });
  returnToPlace();
  if (words(page()) === said) return;
  rest("update");
  announce(newsIn(page()) || "This page has been updated.");
}

// Shows the answer to this device's own tap.
document.addEventListener("htmx:beforeSwap", ({ detail: { shouldSwap, target, xhr } }) => {
  if (!shouldSwap) return;
  const isPage = target === page();
  const returnToPlace = isPage && markPlace({ moved: xhr.status === 200 });
  document.addEventListener("htmx:afterSettle", (settled) => {
    if (isPage) {
      returnToPlace();
      showResult();
      rest("tap");
    }
    // A refusal is an alert, and speaks for itself.
    if (xhr.status === 200) announce(newsIn(settled.target));
  }, { once: true });
});

// Work on a long journal takes a while. Its form says so until the next page comes.
function showWorking(form) {
  const doing = form.closest("[data-working]")?.dataset.working;
  if (!doing) return null;
  const textContent = `${doing} A long campaign can take a minute.`;
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent });
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  announce(textContent);
  return notice;
}

// A plain form is sent once, however often its button is tapped while the answer is on its way.
document.addEventListener("submit", (event) => {
  const { dataset } = event.target;
  if (event.defaultPrevented || !event.target.matches("[method=post]")) return;
  if ("sent" in dataset) return event.preventDefault();
  dataset.sent = "";
  const notice = showWorking(event.target);
  const allowAgain = () => {
    delete dataset.sent;
    notice?.remove();
  };
  if (!notice) setTimeout(allowAgain, htmx.config.timeout);
  addEventListener("pagehide", allowAgain, { once: true });
});
