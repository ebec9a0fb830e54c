// Turns the table's forms into taps for the outbox.
//
// A tap has its form's `action` and `fields`, and a `name` for notices. A mark also has its fact's `key`, and
// what to show until it is saved: a `number` (and the one `before`), a `text`, or the button that was `pressed`.
const RUN_MS = 500; // how long a run of taps on − and + waits for one more
const RUN_MARGIN_MS = 100; // a run stops growing this long before any tab may send it

let lastMove = null;

const numeral = (number) => String(number).replace("-", "−");
const signed = (number) => (number < 0 ? numeral(number) : `+${number}`);
const fieldOf = (tap, name) => new URLSearchParams(tap.fields).get(name);
const unshown = () => [...saved, ...outbox.all()];

// A button's words, without its hint.
function labelOf(button) {
  const copy = button.cloneNode(true);
  for (const aside of copy.querySelectorAll("small, .unseen, [aria-hidden]")) aside.remove();
  return button.getAttribute("aria-label") ?? words(copy);
}

function fieldsOf(form, button) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  return button?.name ? [...fields, [button.name, button.value]] : fields;
}

// The number that a stepper or a pad shows, and what a change would make of it.
function counterOf(form) {
  const read = (name) => parseInt(form.getAttribute(`data-${name}`), 10);
  const [number, low, high] = ["number", "low", "high"].map(read);
  const within = (wanted) => (wanted < low ? low : wanted > high ? high : wanted);
  return { number, within };
}

function markBy(tap, by, { number, within }) {
  const after = within(number + by);
  const further = by < 0 ? "lower" : "higher";
  if (after === number) return showHint(`${tap.name} is at ${numeral(number)}, and goes no ${further}.`);
  // A counter that has no number yet is the server's to judge.
  const step = Number.isNaN(after) ? by : after - number;
  const run = tap.isRun ? openRun(tap) : null;
  const total = step + Number(run ? fieldOf(run, "by") : 0);
  announce(`${tap.name} ${Number.isNaN(after) ? signed(by) : numeral(after)}`);
  if (total === 0) {
    outbox.remove(run);
    return showTaps();
  }
  keep({
    ...(run ?? { ...tap, before: number }),
    name: `${tap.name} ${signed(total)}`,
    fields: withAnswer(tap, "by", total),
    number: after,
    sendAt: tap.isRun ? Date.now() + RUN_MS : 0,
  });
}

function markTo(tap, to, { number }) {
  announce(`${tap.name} ${numeral(to)}`);
  const name = `${tap.name} to ${numeral(to)}`;
  keep({ ...tap, name, fields: withAnswer(tap, "to", to), before: number, number: to });
}

function withAnswer(tap, name, number) {
  const asked = tap.fields.filter(([field]) => ["revision", "key"].includes(field));
  return [...asked, [name, String(number)]];
}

// The last tap, if this one may join it. A move since then may have begun another battle.
function openRun(tap) {
  const last = outbox.all().at(-1);
  const isOpen = last?.isRun && !last.isSent && Date.now() < last.sendAt - RUN_MARGIN_MS;
  return isOpen && last.key === tap.key && last.movedAt === tap.movedAt ? last : null;
}

function markWords(tap, form, button) {
  const field = form.querySelector("input:not([type=hidden])");
  if (field) {
    tap.name += `: “${field.value}”`;
    if (field.name === "to") tap.text = field.value;
    if (field.name === "add") field.value = "";
    field.defaultValue = field.value; // it is no longer half-typed
  } else {
    const label = labelOf(button);
    if (label !== tap.name) tap.name += `: ${label}`;
    tap.pressed = { name: button.name, value: button.value };
  }
  if (!button?.matches("[aria-checked], [aria-pressed]")) announce(tap.name);
  keep(tap);
}

function mark(tap, form, button) {
  Object.assign(tap, { key: form.getAttribute("data-mark"), name: form.getAttribute("data-name") });
  if (form.hasAttribute("data-pad")) {
    if (!markFromPad(tap, form, button)) return;
  } else if (button?.name === "by") {
    markBy({ ...tap, isRun: true }, Number(button.value), counterOf(form));
  } else {
    markWords(tap, form, button);
  }
  if (form.hasAttribute("data-shuts")) shutDrawer();
}

function nameOfMove(form, button) {
  const move = form.getAttribute("data-move");
  const label = button ? labelOf(button) : "";
  if (button?.dataset.square) return `The move to ${button.dataset.square}`;
  return move && button?.name && label !== move ? `${move}: ${label}` : move ?? label;
}

// Undo names the last mark that the page does not show yet, and takes back that one or none.
function aimUndo(tap) {
  const last = unshown().filter((each) => each.key).at(-1);
  if (!last || last.isMove) return;
  tap.fields.push(["mark", last.key]);
  Object.assign(tap, { name: `Undo ${last.name}`, undoes: last.id, key: last.key, number: last.before });
}

function move(tap, form, button) {
  const answers = tap.fields.filter(([name]) => !["revision", "back"].includes(name));
  const choice = JSON.stringify([tap.action.split("?")[0], answers]);
  Object.assign(tap, { isMove: true, name: nameOfMove(form, button), from: served.dataset.address });
  const waiting = waitingMove();
  const resting = button?.dataset.square ? null : restingAfter();
  const isUndo = form.getAttribute("data-move") === "Undo";
  const isRepeat = choice === lastMove?.choice && Date.now() < lastMove.at + SLOW_MS;
  if (isRepeat && (waiting || resting === "move")) return; // a double tap
  if (waiting) return refuse(tap, `Only one move can wait, and “${waiting.name}” was waiting already.`);
  if (["move", "update"].includes(resting) || (isUndo && resting === "mark")) {
    return refuse(tap, "The page changed as you tapped. See where the game stands.");
  }
  if (isUndo) aimUndo(tap);
  lastMove = { choice, at: Date.now() };
  keep({ ...tap, form: identify(form), pressed: { name: button?.name, value: button?.value } });
}

on("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.hasAttribute("data-tap") && !form.hasAttribute("data-mark")) return;
  event.preventDefault();
  const action = form.getAttribute("action");
  const tap = { action, fields: fieldsOf(form, button), movedAt: page().dataset.movedAt };
  const line = form.getAttribute("data-tick");
  if (form.hasAttribute("data-mark")) mark(tap, form, button);
  else if (line) keep({ ...tap, line, name: labelOf(button), pressed: { name: button.name, value: button.value } });
  else move(tap, form, button);
});
