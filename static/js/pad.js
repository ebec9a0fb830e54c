// The number pad's keys. Each verb shows what it would make of the typed number.
import { changeBy, counterOf, wholeNumber } from "./counters.js";
import { attribute, find, findAll, get, on, within } from "./dom.js";
import { draw, onDrawing } from "./screen.js";
import { announce, numeral, say } from "./words.js";

const MAX_DIGITS = 9;

const padField = () => /** @type {HTMLInputElement | null} */ (find("[data-pad] [name=number]"));

/** @param {HTMLElement} copy */
function paintPad(copy) {
  const pad = find("[data-pad]", copy);
  if (!pad) return;
  const field = padField();
  const isSamePad = field?.form?.getAttribute("id") === attribute(pad, "id");
  const typed = field && isSamePad ? wholeNumber(field.value) : null;
  const { number, clamp } = counterOf(pad);
  get(".keypad", pad).hidden = false;
  // The keypad stands in for the phone's own keyboard, unless the number may need a minus.
  get("[name=number]", pad).setAttribute("inputmode", clamp(-1) < 0 ? "text" : "none");
  get("[value=take]", pad).toggleAttribute("disabled", number === null);
  if (typed === null) return;
  for (const button of findAll("[name=how]", pad)) {
    const verb = attribute(button, "value");
    get("span", button).textContent = say(`${verb}Verb`, { number: numeral(verb === "set" ? typed : Math.abs(typed)) });
    if (verb === "set" || number === null) continue;
    get("small", button).textContent = say(`${verb}Result`, { number: numeral(clamp(number + changeBy(verb, typed))) });
  }
}

/** Call it after whatever else paints the pad's counter. */
export function startPad() {
  onDrawing(paintPad);

  on("input", (event) => within(event, "[data-pad]") && draw());

  on("click", (event) => {
    const [key, field] = [within(event, ".keypad button"), padField()];
    if (!key || !field) return;
    const { digit = "", erase } = key.dataset;
    const kept = erase === "all" ? "" : erase ? field.value.slice(0, -1) : field.value;
    field.value = (kept + digit).slice(0, MAX_DIGITS);
    draw();
    announce(field.value || say("empty"));
  });

  // Typing goes to the pad's field from anywhere in its drawer.
  on("keydown", (event) => {
    const field = padField();
    if (!field || within(event, "input") || event.ctrlKey || event.metaKey) return;
    if (!/^([\p{Nd}-]|Backspace)$/u.test(event.key)) return;
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  });
}
