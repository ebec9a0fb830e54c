// What happens around an htmx swap: keeping the reader's place, and saying when a tap failed.
const REST_MS = 350;
const CONTROLS = "a[href], button, input:not([type=hidden]), select, summary, textarea, [tabindex]";
let kept = null;

const page = () => document.getElementById("page");
const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

function showTrouble(message) {
  const banner = document.getElementById("trouble");
  if (banner.textContent !== message) banner.textContent = message;
}

// Elements have no ids, so each is known by what it says and by the move that its form makes.
function identify(element) {
  if (element.dataset.square) return element.dataset.square;
  if (element.matches("details")) return `fold ${words(element.querySelector("summary b, summary"))}`;
  const hidden = [...(element.form?.querySelectorAll("[type=hidden]") ?? [])];
  const move = hidden.filter((each) => !/^(csrf|revision)/.test(each.name)).map((each) => each.value);
  return [element.tagName, move, element.name, element.id || words(element.closest("label") ?? element)].join("|");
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

// After one's own move only the briefing's folds stay open. After anything else, everything stays.
function remember(everything) {
  const changed = (input) => input.checked !== input.defaultChecked || (input.type !== "checkbox" && input.type !== "radio" && input.value !== input.defaultValue);
  const folds = [...byIdentity("details")].filter(([, fold]) => everything || fold.matches(".fold, .ruling"));
  const inputs = [...byIdentity("input:not([type=hidden]), select, textarea")];
  const [focus, focused] = [...byIdentity(CONTROLS)].find(([, each]) => each === document.activeElement) ?? [];
  return {
    open: folds.filter(([, fold]) => fold.open).map(([key]) => key),
    typed: everything ? inputs.filter(([, input]) => changed(input)) : [],
    scrolled: document.querySelector(".dock details[open] > .panel")?.scrollTop,
    caret: [focused?.selectionStart, focused?.selectionEnd],
    focus,
  };
}

function restore({ open, typed, scrolled, focus, caret }) {
  const folds = byIdentity("details");
  const inputs = byIdentity("input:not([type=hidden]), select, textarea");
  for (const key of open) folds.get(key)?.setAttribute("open", "");
  for (const [key, old] of typed) Object.assign(inputs.get(key) ?? {}, { value: old.value, checked: old.checked });
  document.querySelector(".dock details[open] > .panel")?.scrollTo(0, scrolled ?? 0);
  const focused = byIdentity(CONTROLS).get(focus);
  focused?.focus({ preventScroll: true });
  if (Number.isInteger(caret[0])) focused?.setSelectionRange(...caret);
}

function announce(root) {
  const news = root.querySelectorAll("[data-announce], .latest h3");
  document.getElementById("announcer").textContent = [...news].map(words).join(". ");
}

function showResult() {
  const result = page().querySelector("[data-result]");
  result?.focus({ preventScroll: true });
  if (result?.matches(".failure, [data-result=news]")) {
    const { top } = result.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) scrollTo(0, 0);
  }
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target.id !== "page") return;
  const own = detail.requestConfig.elt !== document.body;
  // News that was fetched before this device's own tap landed is older than the page.
  if (!detail.target.isConnected) return void (detail.shouldSwap = false);
  kept = { ...remember(!own || detail.xhr.status !== 200), own };
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!kept) return announce(target);
  const swapped = page();
  restore(kept);
  if (kept.own) showResult();
  announce(swapped);
  // A square is tapped twice in quick succession on purpose. An answer is not.
  swapped.classList.add("resting");
  setTimeout(() => swapped.classList.remove("resting"), REST_MS);
  kept = null;
});

// While the buttons rest, a second tap must not answer the next question.
document.addEventListener("click", (event) => {
  if (event.target.closest(".resting .move button, .resting .dock summary")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  if ([200, 409, 422].includes(status)) return showTrouble("");
  if (detail.requestConfig.verb !== "post") return;
  const why = {
    0: "Loremark is out of reach. When it is back, see where the game stands and tap again.",
    403: "This page has expired, or you may only watch. Reload it.",
    404: "This campaign is no longer here.",
  };
  showTrouble(`Not saved. ${why[status] ?? "Loremark could not store that. Try again."}`);
});
