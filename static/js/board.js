// A board's squares: picking a piece up without a full load, and moving about by the arrow keys.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const squareNamed = (name) => document.querySelector(`[data-square="${CSS.escape(name)}"]`);
const pickedSquare = () => page().querySelector("[data-square][aria-pressed]");
const isBoardBusy = () => Boolean(destination) || (isReached && Boolean(waitingMove()));

// What a square means hangs on the answer to the tap before, so an early tap waits for that.
const earlySquares = [];
let lastSquare = null;

function tapEarlySquares(isAnswered) {
  while (earlySquares.length && !isBoardBusy()) {
    const name = earlySquares.shift();
    if (isAnswered) squareNamed(name)?.click();
    else refuse({ name: `The tap on ${name}` }, "The tap before it had not counted.");
  }
}

async function pick(address) {
  const reply = await fetchVisit(address);
  if (reply) {
    const picked = pickedSquare();
    show(reply);
    rest("visit");
    focusInPlace(page().querySelector("[data-result]") ?? pickedSquare() ?? picked);
    announce(news());
  }
  tapEarlySquares(Boolean(reply));
}

on("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.hasAttribute("data-picks")) return;
  event.preventDefault();
  const query = form.getAttribute("id") === "let-go" ? [] : fieldsOf(form, button);
  pick(`${form.getAttribute("action")}?${new URLSearchParams(query)}`);
});

on("click", (event) => {
  const name = event.target.closest("[data-square]")?.dataset.square;
  if (!name) return;
  if (isBoardBusy()) {
    event.preventDefault();
    if (name !== (earlySquares.at(-1) ?? lastSquare)) earlySquares.push(name);
  } else {
    lastSquare = name;
  }
});

on("taps:tried", ({ detail: isSaved }) => tapEarlySquares(isSaved));

// A grid is one stop for the Tab key, and the arrow keys move within it.
function rove(square) {
  for (const each of document.querySelectorAll("[data-square]")) each.tabIndex = each === square ? 0 : -1;
}

function stepFrom(square, [right, down]) {
  const [row, column] = square.dataset.square.split("-");
  return squareNamed(`${String.fromCharCode(row.charCodeAt(0) + down)}-${Number(column) + right}`);
}

on("page:drawn", () => {
  const choices = ["[data-square]:focus", "[data-square][aria-pressed]", "[data-square]"];
  const square = choices.map((choice) => document.querySelector(choice)).find(Boolean);
  rove(square);
  // The palette goes once it is answered.
  const isFocusLost = document.activeElement === document.body;
  if (square && lastSquare && isFocusLost) focusInPlace(squareNamed(lastSquare));
});

on("focusin", ({ target }) => target.hasAttribute("data-square") && rove(target));

on("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") document.querySelector(".dock button[form=let-go]")?.click();
  if (key in ARROWS && target.hasAttribute("data-square")) {
    event.preventDefault();
    stepFrom(target, ARROWS[key])?.focus();
  }
});
