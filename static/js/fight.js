// Opens a fighter's drawer without the network. Only a game that has a fight loads it.
import { attribute, copyOf, find, fromTemplate, get, on } from "./dom.js";
import { openOverCounter } from "./drawers.js";
import { onDrawn } from "./screen.js";

/** @param {HTMLElement} counter A row's number. */
function openHit(counter) {
  const drawer = fromTemplate("blank-hit");
  const [form, address] = [get("[data-hit]", drawer), attribute(counter, "href")];
  const words = copyOf(get("[data-hit-words]", /** @type {HTMLElement} */ (counter.parentElement)));
  form.before(get(".hit-head", words));
  form.after(get(".hit-foot", words));
  form.setAttribute("id", `hit-${attribute(counter, "data-mark")}`);
  const isCountingUp = attribute(counter, "data-opens-hit") === "up";
  get("[value=take]", form).toggleAttribute("checked", !isCountingUp);
  get("[value=add]", form).toggleAttribute("checked", isCountingUp);
  get(".other", form).setAttribute("href", padAddress(address, attribute(counter, "data-mark")));
  openOverCounter(drawer, counter, { address, part: "open" });
}

/**
 * @param {string} address The hit drawer's.
 * @param {string} key
 */
function padAddress(address, key) {
  const url = new URL(address, location.href);
  url.searchParams.delete("open");
  url.searchParams.set("key", key);
  return `${url.pathname}?${url.searchParams}`;
}

on("htmx:confirm", (event) => {
  const { elt } = event.detail;
  if (!elt.matches("a[data-opens-hit]")) return;
  event.preventDefault();
  openHit(elt);
});

// A drawer that asks for one thing is ready for typing.
/** @type {HTMLElement | null} */
let readyField = null;
onDrawn(() => {
  const field = find("[data-first-field]");
  if (field && field !== readyField) queueMicrotask(() => field.focus());
  readyField = field;
});
