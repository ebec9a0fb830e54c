// A board's squares: tapping them faster than the server answers, and moving about by the arrow keys.
import { find, findAll, focusInPlace, on, within } from "./dom.js";
import { isInReach } from "./notices.js";
import { onDrawn, shown } from "./screen.js";
import { outbox, refuse, unshownMoves } from "./table.js";
import { isVisiting, onVisited } from "./visits.js";
import { announce, say, whatIsNew } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {string[]} What a square means hangs on the answer to the tap before, so an early tap waits for that. */
const earlySquares = [];
let lastSquare = "";
/** @type {string | null} The revision that showed when a move that is awaited was tapped. */
let revisionAtMove = null;

const squareNamed = (/** @type {string} */ name) => find(`[data-square="${CSS.escape(name)}"]`);
const isBusy = () => isVisiting() || (isInReach() && unshownMoves().length > 0);

/** @param {boolean} hasCounted Whether the tap before them did. */
function tapEarlySquares(hasCounted) {
  while (earlySquares.length && !isBusy()) {
    const square = earlySquares.shift() ?? "";
    if (hasCounted) squareNamed(square)?.click();
    else refuse(say("tapOn", { square }), say("tapBeforeFailed"));
  }
}

on("click", (event) => {
  const name = within(event, "[data-square]")?.dataset.square;
  if (!name) return;
  if (!isBusy()) return void (lastSquare = name);
  event.preventDefault();
  if (name !== (earlySquares.at(-1) ?? lastSquare)) earlySquares.push(name);
});

onVisited((isShown) => {
  if (isShown) {
    focusInPlace(find("[data-result]") ?? find("[data-square][aria-pressed]") ?? squareNamed(lastSquare));
    announce(whatIsNew());
  }
  tapEarlySquares(isShown);
});

outbox.onChange(() => {
  if (isInReach() && unshownMoves().length) return void (revisionAtMove ??= shown("revision"));
  if (revisionAtMove === null) return;
  const before = revisionAtMove;
  revisionAtMove = null;
  queueMicrotask(() => tapEarlySquares(shown("revision") !== before));
});

/**
 * A grid is one stop for the Tab key, and the arrow keys move within it.
 * @param {HTMLElement | null} square
 */
function rove(square) {
  for (const each of findAll("[data-square]")) each.tabIndex = each === square ? 0 : -1;
}

onDrawn(() => {
  rove(find("[data-square]:focus") ?? find("[data-square][aria-pressed]") ?? find("[data-square]"));
  // The palette goes once it is answered.
  if (lastSquare && document.activeElement === document.body) focusInPlace(squareNamed(lastSquare));
});

on("focusin", (event) => {
  const square = within(event, "[data-square]");
  if (square) rove(square);
});

on("keydown", (event) => {
  if (event.key === "Escape") find(".dock button[form=let-go]")?.click();
  const name = within(event, "[data-square]")?.dataset.square;
  if (!name || !(event.key in ARROWS)) return;
  event.preventDefault();
  const [[row, column], [right, down]] = [name.split("-"), ARROWS[event.key]];
  squareNamed(`${String.fromCharCode(row.charCodeAt(0) + down)}-${Number(column) + right}`)?.focus();
});
