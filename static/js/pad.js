// The number pad: type a number, then say what it is for. Each verb shows what it would make.
const MAX_DIGITS = 9;
const SIGNS = { take: -1, add: 1 };

const pad = () => document.querySelector("[data-pad]");
const padField = () => pad().querySelector("[name=number]");

// NaN unless the field holds a whole number.
function typedNumber() {
  const typed = padField().value.normalize("NFKC").replace("−", "-").trim();
  return /^[-+]?\d+$/.test(typed) ? Number(typed) : NaN;
}

function drawPad(root, typed) {
  const form = root.querySelector("[data-pad]");
  const { number, within } = counterOf(form);
  const isTyped = !Number.isNaN(typed);
  form.querySelector(".keypad").hidden = false;
  // The keypad stands in for the phone's own keyboard, unless the number may need a minus.
  form.querySelector("[inputmode]")?.setAttribute("inputmode", "none");
  for (const each of form.querySelectorAll("[data-typed]")) each.textContent = isTyped ? numeral(typed) : "";
  for (const each of form.querySelectorAll("[data-result-of]")) {
    const how = each.dataset.resultOf;
    const result = within(number + SIGNS[how] * typed);
    each.textContent = Number.isNaN(result) ? "" : `${how === "take" ? "leaves" : "makes"} ${numeral(result)}`;
  }
}

// Gives whether the pad is finished with.
function markFromPad(tap, form, button) {
  const [typed, counter] = [typedNumber(), counterOf(form)];
  const how = button?.value;
  const problem = problemWith(typed, how, counter);
  if (problem) showHint(problem);
  else if (how === "set") markTo(tap, typed, counter);
  else if (typed) markBy(tap, SIGNS[how] * typed, counter);
  return !problem;
}

function problemWith(typed, how, { within }) {
  if (Number.isNaN(typed)) return "Type a whole number first.";
  if (!how) return "Now choose: Take, Set to or Add.";
  const end = within(typed);
  return how === "set" && end !== typed ? `It goes no ${typed < end ? "lower" : "higher"} than ${numeral(end)}.` : "";
}

function type(change) {
  padField().value = change(padField().value).slice(0, MAX_DIGITS);
  draw();
}

on("page:drawing", ({ detail: root }) => {
  const fresh = root.querySelector("[data-pad]");
  if (!fresh) return;
  const isTheSame = pad() && identify(pad()) === identify(fresh);
  drawPad(root, isTheSame ? typedNumber() : NaN);
});

on("input", ({ target }) => pad()?.contains(target) && draw());

on("click", ({ target }) => {
  const { digit, erase } = target.closest(".keypad button")?.dataset ?? {};
  if (digit) type((typed) => typed + digit);
  if (erase) type((typed) => (erase === "one" ? typed.slice(0, -1) : ""));
  if (digit || erase) announce(padField().value || "Empty");
});

// Typing goes to the pad's field from anywhere in its drawer.
on("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (!pad() || target.matches("input") || ctrlKey || metaKey || !/^([\d-]|Backspace)$/.test(key)) return;
  padField().focus();
  padField().setSelectionRange(MAX_DIGITS, MAX_DIGITS);
});
