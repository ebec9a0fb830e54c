// Has htmx post one tap for the outbox, and reads what became of it.
import { element, find, findAll, focusInPlace, textOf } from "./dom.js";
import { holdingStill, rest, scrollAfresh } from "./tap_guard.js";
import { checkPage } from "./live.js";
import { typedFieldsIn } from "./morph.js";
import { showReach } from "./notices.js";
import { isMove, newId } from "./outbox.js";
import { forgetPhoto, photoOf } from "./photos.js";
import { place, show, shown } from "./screen.js";
import { leaveFor, request } from "./swaps.js";
import { readersHere } from "./table.js";
import { announce, say, whatIsNew } from "./words.js";

/** @import { Answer, Tap } from "./outbox.js" */

export const THIS_LOAD = newId();

const PHOTO_STORING_MS = 10000;

let renewedToken = "";

/**
 * @param {Tap} tap
 * @returns {Promise<Answer>}
 */
export async function send(tap) {
  const values = new FormData();
  for (const [name, value] of tap.fields) values.append(name, value);
  if (tap.kind !== "photo") return post(tap, values);
  const photo = await photoOf(tap);
  if (!photo) {
    const mayStillCome = Date.now() < tap.madeAt + PHOTO_STORING_MS; // from the tab that took it
    return { outcome: mayStillCome ? null : "refused", reason: say("photoIsLost"), readers: readersHere() };
  }
  values.set("photo", photo, "photo");
  const answer = await post(tap, values);
  if (answer.outcome === "saved") announce(say("photoIsSaved"));
  if (answer.outcome === "saved" || answer.outcome === "refused") forgetPhoto(tap);
  return answer;
}

/**
 * @param {Tap} tap
 * @param {FormData} values
 * @returns {Promise<Answer>}
 */
async function post(tap, values, { mayRenewToken = true } = {}) {
  const source = tap.kind === "photo" ? "#uploader" : "#sender";
  /** @type {(() => void) | undefined} */
  let showPage;
  const asked = { method: "POST", url: tap.action, headers: headersFor(tap), values };
  const xhr = await request(source, asked, (fresh) => {
    if (isAwaited(tap)) showPage = () => showAnswer(tap, fresh);
    return Boolean(showPage);
  });
  const header = (/** @type {string} */ name) => xhr.getResponseHeader(`Loremark-${name}`);
  renewedToken = header("Token") ?? renewedToken;
  if (header("Token") && mayRenewToken) return post(tap, values, { mayRenewToken: false });
  const outcome = header("Outcome");
  const reason = outcome === "saved" ? "" : reasonIn(xhr.responseText);
  const readers = { ...readersHere(), author: header("Author") ?? shown("author") };
  if (!outcome) return { outcome, reason, readers, showPage, isError: xhr.status >= 400 };
  showReach(true);
  if (outcome === "saved" && tap.leaves === THIS_LOAD) leaveFor(header("Next") ?? shown("table"));
  if (outcome !== "saved" && !showPage) checkPage();
  const isShown = Boolean(showPage) || !shown("address");
  return { outcome, reason: reason || say("refused"), readers, showPage, isShown };
}

/** @param {string} innerHTML An answer's. */
const reasonIn = (innerHTML) => textOf(find("[data-reason]", element("template", { innerHTML }).content));

/**
 * A tap keeps no CSRF token, since it may outlive one. One from Loremark 2 has no date, and so is old.
 * @param {Tap} tap
 */
function headersFor({ id, history = "", author = "", packUps = "", madeAt = 0, after }) {
  return {
    "X-CSRFToken": renewedToken || shown("token"),
    "Loremark-Tap": id,
    "Loremark-History": history,
    "Loremark-Author": author,
    "Loremark-Pack-Ups": packUps,
    "Loremark-Waited": String(Math.round((Date.now() - madeAt) / 1000)),
    ...(after && { "Loremark-After": after }),
  };
}

/**
 * Is the player still where the page that answers this tap is wanted?
 * @param {Tap} tap
 */
const isAwaited = (tap) => (isMove(tap) ? tap.place === place() : tap.leaves === THIS_LOAD);

/**
 * Shows the page that answers a move or a form.
 * @param {Tap} tap
 * @param {HTMLElement} fresh
 */
function showAnswer(tap, fresh) {
  const failure = find(".failure", fresh);
  failure?.remove(); // a notice says it, and outlasts the page
  if (!failure || !isMove(tap)) clearAnswers(tap); // a refused form comes back filled in
  holdingStill(() => show(fresh), { keepsReading: false });
  rest("move");
  if (failure) return;
  const result = find("[data-result]");
  focusInPlace(result);
  if (result?.dataset.result === "news") scrollAfresh(0);
  announce(whatIsNew());
}

/** @param {Tap} tap */
function clearAnswers(tap) {
  const form = document.getElementById(tap.form);
  if (form instanceof HTMLFormElement) HTMLFormElement.prototype.reset.call(form);
  for (const fold of findAll("details.folded")) {
    if (!typedFieldsIn(fold).length) fold.removeAttribute("open");
  }
}
