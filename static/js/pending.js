// Draws on each page the taps that it does not show yet.
//
// A tap holds the value to show and not a difference, so a page that has counted it already looks the same.
function drawNumber(form, tap, { isWaiting, waitingBy }) {
  if (!form.hasAttribute("data-number")) return;
  const amount = form.querySelector(".amount");
  const hasNumber = Number.isInteger(tap.number);
  if (hasNumber) form.setAttribute("data-number", tap.number);
  if (!amount) return;
  if (hasNumber) {
    amount.querySelector(".numeral").textContent = numeral(tap.number);
    amount.classList.remove("untouched");
    const picture = form.parentElement.nextElementSibling;
    if (picture?.tagName === "PROGRESS") picture.value = tap.number;
  }
  amount.classList.toggle("pending", isWaiting);
  amount.querySelector(".badge")?.remove();
  if (isWaiting && waitingBy) amount.append(element("span", { className: "badge", textContent: signed(waitingBy) }));
}

function drawText(form, tap, isWaiting) {
  for (const field of form.querySelectorAll("input[name=to], input[name=seen]")) {
    field.defaultValue = tap.text;
    field.classList.toggle("pending", isWaiting);
  }
}

// Each button sends what a tap makes of its fact, so one that is drawn as tapped must send the opposite.
const OPPOSITES = { yes: "no", no: "yes", struck: "listed", listed: "struck", add: "remove", remove: "add" };

function drawPressed(form, { name, value }, isWaiting) {
  const buttons = [...form.querySelectorAll("button")];
  const isSwitch = buttons.length === 1 && buttons[0].matches("[aria-checked], .entry");
  const button = isSwitch ? buttons[0] : buttons.find((each) => each.value === value);
  button?.classList.toggle("pending", isWaiting);
  if (isSwitch && value in OPPOSITES) {
    const state = button.hasAttribute("aria-checked") ? "aria-checked" : "aria-pressed";
    button.setAttribute(state, ["yes", "struck"].includes(value));
    button.value = OPPOSITES[value];
  } else if (button?.hasAttribute("aria-pressed")) {
    if (name === "to") for (const each of buttons) each.setAttribute("aria-pressed", false);
    else button.name = OPPOSITES[name];
    button.setAttribute("aria-pressed", name !== "remove");
  }
}

function drawMove(root, tap) {
  const forms = [...root.querySelectorAll("form[data-move]")].filter((form) => identify(form) === tap.form);
  for (const form of forms.length === 1 ? forms : []) {
    const button = [...form.querySelectorAll("button")].find((each) => each.value === tap.pressed.value);
    button?.classList.add("pending");
  }
}

function drawUndo(root, tap) {
  const button = root.querySelector("#undo button");
  if (!button) return;
  button.disabled = false;
  button.querySelector("small")?.remove();
  button.append(element("small", { textContent: tap.name }));
}

on("page:drawing", ({ detail: root }) => {
  const formsWith = (name, value) => (value ? root.querySelectorAll(`[${name}="${CSS.escape(value)}"]`) : []);
  const waitingBy = new Map();
  for (const tap of unshown()) {
    const isWaiting = !saved.includes(tap);
    if (isWaiting) waitingBy.set(tap.key, (waitingBy.get(tap.key) ?? 0) + (tap.number - tap.before || 0));
    if (tap.undoes) waitingBy.delete(tap.key);
    for (const form of [...formsWith("data-mark", tap.key), ...formsWith("data-tick", tap.line)]) {
      if ("number" in tap) drawNumber(form, tap, { isWaiting, waitingBy: waitingBy.get(tap.key) });
      else if ("text" in tap) drawText(form, tap, isWaiting);
      else if (!tap.isMove) drawPressed(form, tap.pressed ?? {}, isWaiting);
    }
    if (tap.isMove && isWaiting) drawMove(root, tap);
    if (tap.key && !tap.isMove) drawUndo(root, tap);
  }
});
