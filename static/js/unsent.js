// Keeps what is typed in a form with `data-draft` until that form is sent, so that a reload loses none of it.
import { attribute, findAll, on, within } from "./dom.js";
import { textFieldsIn, typedFieldsIn } from "./morph.js";

/** @param {Element} form */
const keyOf = (form) => `loremark-unsent ${attribute(form, "data-draft")} ${attribute(form, "id")}`;

for (const form of findAll("form[data-draft]")) {
  const typed = new URLSearchParams(sessionStorage.getItem(keyOf(form)) ?? "");
  for (const field of textFieldsIn(form)) field.value = typed.get(field.name) ?? field.value;
}

on("input", (event) => {
  const form = within(event, "form[data-draft]");
  if (!form) return;
  const typed = new URLSearchParams(typedFieldsIn(form).map(({ name, value }) => [name, value]));
  sessionStorage.setItem(keyOf(form), String(typed));
});

// From here on the outbox has it.
on("submit", ({ target }) => sessionStorage.removeItem(keyOf(/** @type {Element} */ (target))), { capture: true });
