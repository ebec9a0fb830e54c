// Keeps taps, and sends them one at a time, in order, until Loremark has answered each. It has no DOM.
//
// Two tabs may send the same tap: the server counts its id once.

/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Tap
 * @property {string} id
 * @property {number} order
 * @property {"mark" | "tick" | "move" | "undo" | "form" | "photo"} kind
 * @property {string} name What a notice calls it.
 * @property {string} action
 * @property {[string, string][]} fields
 * @property {string} form The id of the form that made it.
 * @property {string} history
 * @property {string} author
 * @property {string} packUps How often the game had been packed up.
 * @property {string} lastMoveRevision
 * @property {number} madeAt
 * @property {string} place The view and drawer that it was made in.
 * @property {boolean} isSent
 * @property {boolean} [hasInput] Its form can be corrected and saved again.
 * @property {boolean} [repeats] It is a move that is meant to be tapped in runs.
 * @property {string} [leaves] The page load to leave once it is saved.
 * @property {string} [after] The id of the tap that it repeats or takes back.
 * @property {string} [question] Why it is held until the player sends or discards it.
 * @property {number} [sendAt] Until then, a run of − and + may still grow.
 * @property {string} [key] The fact or to-do line that it changes. The next four show that until it is saved.
 * @property {number | null} [before]
 * @property {number | null} [number]
 * @property {string} [text]
 * @property {{ name: string, value: string }} [pressed]
 */

/**
 * @typedef {object} Answer
 * @property {string | null} outcome "saved", "refused" or "held". Only Loremark gives one.
 * @property {string} reason
 * @property {Readers} readers
 * @property {() => void} [showPage] Shows the page that came with it, which has this tap and all before it.
 * @property {boolean} [isShown] The page needs no refresh for this tap, or for any before it.
 * @property {boolean} [isError] Something answered with an error.
 */

/** @typedef {{ table: string, author: string, path: string }} Readers Who is shown a refusal, and where. */
/** @typedef {{ id: string, order: number, name: string, reason: string, form?: string, at: number }} Refused */
/** @typedef {Refused & Readers} Refusal */

export const RUN_MS = 500;
const RETRY_MS = 1000;
const MAX_RETRY_MS = 3000;

// `crypto.randomUUID` needs HTTPS, which a laptop on the Wi-Fi lacks.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {Tap} tap */
export const isMove = ({ kind }) => kind === "move" || kind === "undo";

export class Outbox {
  /**
   * @param {Store<Tap>} taps
   * @param {Store<Refusal>} refusals
   */
  constructor(taps, refusals) {
    this.taps = taps;
    this.refusals = refusals;
    /** @type {Tap[]} Taps that have counted, but that the page does not show yet. */
    this.saved = [];
    /** @type {Tap | null} */
    this.sending = null;
    /** @type {Answer[]} The latest tries in a row that had no outcome. */
    this.failures = [];
    /** @type {(() => void)[]} */
    this.listeners = [];
    /** @type {((tap: Tap) => Promise<Answer>) | null} */
    this.send = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  /** @param {(tap: Tap) => Promise<Answer>} send */
  start(send) {
    this.send = send;
    this.update();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.listeners.push(listener);
  }

  waiting() {
    return this.taps.all().filter((tap) => !tap.question);
  }

  held() {
    return this.taps.all().filter((tap) => tap.question);
  }

  unshown() {
    const waiting = this.waiting();
    return [...this.saved.filter((tap) => !waiting.some(({ id }) => id === tap.id)), ...waiting];
  }

  /** @param {Omit<Tap, "order"> & { order?: number }} tap A new one, or a waiting one that has changed. */
  put(tap) {
    this.taps.put({ order: this.taps.nextOrder(), ...tap });
    this.update();
  }

  /** @param {Tap[]} taps */
  discard(taps) {
    for (const tap of taps) this.taps.remove(tap.id);
    this.failures = [];
    this.update();
  }

  /** @param {Tap[]} taps Held ones, which the player wants sent after all. */
  confirm(taps) {
    for (const tap of taps) this.taps.put({ ...tap, question: "", madeAt: Date.now(), packUps: "" });
    this.update();
  }

  /**
   * @param {{ id: string, name: string, form?: string }} tap
   * @param {string} reason
   * @param {Readers} readers
   */
  refuse({ id, name, form }, reason, readers) {
    this.taps.remove(id); // first, to make room
    this.refusals.put({ id, order: this.refusals.nextOrder(), name, reason, form, at: Date.now(), ...readers });
    this.notify();
  }

  /** @param {Refusal[]} refusals */
  dismiss(refusals) {
    for (const refusal of refusals) this.refusals.remove(refusal.id);
    this.notify();
  }

  /** @param {Tap} tap One that another tab has had its answer to. */
  noteEndedElsewhere(tap) {
    this.saved.push(tap);
    this.failures = [];
  }

  /** @param {Tap[]} taps Saved ones, which a page that was asked for since then shows. */
  noteShown(taps) {
    this.saved = this.saved.filter((tap) => !taps.includes(tap));
    this.notify();
  }

  notify() {
    for (const listener of this.listeners) listener();
  }

  /** Sends the next tap if it is due, and tells the listeners. With `atOnce`, no run waits to grow. */
  update({ atOnce = false } = {}) {
    clearTimeout(this.timer);
    const [tap, next] = this.waiting();
    if (tap && this.send && !this.sending) {
      const wait = (tap.sendAt ?? 0) - Date.now();
      const mayGrow = wait > 0 && wait <= RUN_MS && !next && !atOnce;
      if (mayGrow) this.timer = setTimeout(() => this.update(), wait);
      else this.deliver(tap, this.send);
    }
    this.notify();
  }

  /**
   * @param {Tap} tap
   * @param {(tap: Tap) => Promise<Answer>} send
   */
  async deliver(tap, send) {
    this.sending = tap;
    this.taps.put({ ...tap, isSent: true });
    const answer = await send(tap);
    this.sending = null;
    if (answer.outcome) {
      this.failures = [];
      this.settle(tap, answer);
      this.update();
    } else {
      this.failures = [...this.failures.slice(-2), answer];
      this.timer = setTimeout(() => this.update(), Math.min(this.failures.length * RETRY_MS, MAX_RETRY_MS));
      this.notify();
    }
    answer.showPage?.(); // last, so that the page is drawn once, without the tap waiting on it
  }

  /**
   * @param {Tap} tap
   * @param {Answer} answer
   */
  settle(tap, { outcome, reason, readers, isShown }) {
    if (isShown) this.saved = [];
    if (outcome === "held") return this.taps.put({ ...tap, isSent: true, question: reason });
    if (outcome === "refused") return this.refuse(tap, reason, readers);
    this.taps.remove(tap.id);
    if (!isShown) this.saved.push(tap);
    for (const refusal of this.refusals.all()) {
      if (isPutRightBy(tap, refusal)) this.refusals.remove(refusal.id);
    }
  }
}

/**
 * Has a saved tap made a refusal untrue? It has if it is the same tap, or the refused form corrected.
 * @param {Tap} tap
 * @param {Refusal} refusal
 */
function isPutRightBy(tap, refusal) {
  const isCorrection = (tap.hasInput || Boolean(tap.leaves)) && tap.form === refusal.form && tap.madeAt >= refusal.at;
  return tap.id === refusal.id || (isCorrection && tap.action.startsWith(refusal.table));
}
