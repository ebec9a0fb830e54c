// Takes each `hx-post` form from htmx and puts it in the outbox, which hands it back when its turn comes.
//
// A form's attributes say what it is: `data-mark`, `data-tick`, `data-name` alone for any other change, or
// else a move. One with `data-leaves` goes to the page that follows it, and one with `data-shuts` shuts its drawer.
import { attribute, findAll, on, within } from "./dom.js";
import { shutDrawer } from "./drawers.js";
import { choiceOf, labelOf, tapFrom } from "./forms.js";
import { mark } from "./marks.js";
import { typedFieldsIn } from "./morph.js";
import { move } from "./moves.js";
import { showHint } from "./notices.js";
import { keepPhoto } from "./photos.js";
import { onDrawing } from "./screen.js";
import { THIS_LOAD } from "./sending.js";
import { isLeaving } from "./swaps.js";
import { outbox } from "./table.js";
import { say } from "./words.js";

on("htmx:confirm", (event) => {
  const { elt: form, verb, triggeringEvent } = event.detail;
  if (verb !== "post" || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (triggeringEvent.submitter);
  if (form.hasAttribute("data-mark")) {
    if (mark(form, button) && form.hasAttribute("data-shuts")) shutDrawer();
  } else if (form.hasAttribute("data-tick")) {
    outbox.put({ ...tapFrom("tick", form, button), key: attribute(form, "data-tick"), name: labelOf(button) });
  } else if (form.hasAttribute("data-name")) {
    change(form, button);
  } else {
    move(form, button);
  }
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function change(form, button) {
  const tap = tapFrom("form", form, button);
  if (isLeaving()) return;
  const isWaiting = outbox.waiting().some((each) => choiceOf(each) === choiceOf(tap));
  if (isWaiting) return showHint(say("countedOnce", { name: tap.name }));
  const text = typedFieldsIn(form).map(({ value }) => value).join(", ");
  const name = text ? say("typed", { name: tap.name, text }) : tap.name;
  outbox.put({ ...tap, name, ...(form.hasAttribute("data-leaves") && { leaves: THIS_LOAD }) });
}

// A photo is a tap as soon as it is chosen.
on("change", (event) => {
  const input = within(event, "[data-photos] [type=file]");
  if (!(input instanceof HTMLInputElement) || !input.form) return;
  const longestSide = Number(attribute(input.form, "data-longest-side"));
  const mostBytes = Number(attribute(input.form, "data-most-bytes"));
  for (const file of input.files ?? []) {
    const tap = tapFrom("photo", input.form, null);
    const keeping = keepPhoto(tap.id, file, { longestSide, mostBytes });
    keeping.then((isKept) => isKept || showHint(say("storageIsFull")));
    outbox.put(tap);
  }
  input.value = "";
});

// Without scripts a form sends one file, by its own button.
document.documentElement.classList.add("sends-photos");
onDrawing((copy) => {
  for (const input of findAll("[data-photos] [type=file]:not([capture])", copy)) input.setAttribute("multiple", "");
  for (const camera of findAll("[data-photos] [hidden]", copy)) camera.hidden = false;
});
