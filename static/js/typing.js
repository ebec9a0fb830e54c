// Saves a mark's text when the player leaves its box, however they leave it.
import { attribute, find, findAll, get, on, within } from "./dom.js";
import { mark } from "./marks.js";
import { typedFieldsIn } from "./morph.js";
import { onDrawing } from "./screen.js";

/** @type {EventTarget | null} What a finger is on. Safari gives a pressed button no focus. */
let pressed = null;

/** @param {(form: HTMLFormElement) => unknown} isLeft */
function saveTyping(isLeft) {
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("form[data-mark]:not([data-pad], [data-give])"))) {
    if (typedFieldsIn(form).length && !find(":invalid", form) && isLeft(form)) mark(form, null);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {EventTarget | null} target
 */
const holds = (form, target) => target instanceof Node && form.contains(target);

on("pointerdown", ({ target }) => (pressed = target), { capture: true });
on("keydown", () => (pressed = null), { capture: true });

// Enter would start a new line in a textarea.
on("keydown", (event) => {
  const form = within(event, "[data-enter-saves]")?.closest("form");
  if (!form || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  get("button", form).click();
});

on("focusout", ({ target, relatedTarget }) => {
  const isWindowLeft = document.activeElement === target;
  if (isWindowLeft) return;
  // A morph that moves the box takes its focus for a moment, and gives it back.
  queueMicrotask(() => {
    const next = [relatedTarget, document.activeElement, pressed === target ? null : pressed];
    saveTyping((form) => holds(form, target) && !next.some((each) => holds(form, each)));
  });
});

// On an iPhone, a tap on a button leaves the focus in the box.
on("click", ({ target }) => saveTyping((form) => !holds(form, target)), { capture: true });

onDrawing((copy) => saveTyping((form) => !find(`#${CSS.escape(attribute(form, "id"))}`, copy)));
addEventListener("pagehide", () => saveTyping(() => true));

// A hidden tab may never come back. Half of a new item's name is not worth adding, though.
on("visibilitychange", () => document.hidden && saveTyping((form) => find("[name=to]", form)), { capture: true });
