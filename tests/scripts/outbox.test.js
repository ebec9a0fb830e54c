import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { Outbox, RUN_MS } from "../../static/js/outbox.js";
import { Store } from "../../static/js/store.js";

const READERS = { table: "/campaigns/1/", author: "gm-1", path: "/campaigns/1/" };
const SAVED = { outcome: "saved", reason: "", readers: READERS };
const REFUSED = { outcome: "refused", reason: "No.", readers: READERS };
const HELD = { outcome: "held", reason: "It is old.", readers: READERS };
const SILENCE = { outcome: null, reason: "", readers: READERS };

/** As `localStorage` is: its own keys are its items. */
class FakeStorage {
  #isFull = false;

  fill() {
    this.#isFull = true;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    if (this.#isFull) throw new Error("QuotaExceededError");
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

const tap = (id, more = {}) => ({ id, name: id, action: "/campaigns/1/mark/", madeAt: Date.now(), ...more });
const ids = (items) => items.map(({ id }) => id);
const settled = () => new Promise(setImmediate);

/** Opens a page, whose server gives these answers in turn and then saves everything. */
function open(storage, ...answers) {
  const outbox = new Outbox(new Store(storage, "tap:"), new Store(storage, "refused:"));
  const sent = [];
  outbox.start(async (each) => {
    sent.push(each);
    return answers.shift() ?? SAVED;
  });
  return { outbox, sent };
}

async function pass(ms) {
  await settled();
  mock.timers.tick(ms);
  await settled();
}

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

test("taps are sent one at a time, in order", async () => {
  const { outbox, sent } = open(new FakeStorage());
  for (const id of ["c", "a", "b"]) outbox.put(tap(id));
  assert.deepEqual(ids(sent), ["c"]);
  await settled();
  assert.deepEqual([ids(sent), outbox.waiting()], [["c", "a", "b"], []]);
});

test("a tap without an outcome is sent again, and holds up those behind it", async () => {
  const { outbox, sent } = open(new FakeStorage(), SILENCE, { ...SILENCE, isError: true });
  outbox.put(tap("a"));
  outbox.put(tap("b"));
  await pass(1000);
  assert.deepEqual([ids(sent), ids(outbox.waiting()), outbox.refusals.all()], [["a", "a"], ["a", "b"], []]);
  await pass(2000);
  assert.deepEqual([ids(sent), outbox.failures], [["a", "a", "a", "b"], []]);
});

test("waiting taps and refusals outlast their page", async () => {
  const storage = new FakeStorage();
  const first = open(storage, REFUSED, new Promise(() => {}));
  first.outbox.put(tap("a"));
  first.outbox.put(tap("b"));
  await settled();
  const { outbox, sent } = open(storage);
  assert.deepEqual([ids(sent), ids(outbox.refusals.all())], [["b"], ["a"]]);
});

test("a saved tap is unshown until a page shows it", async () => {
  const { outbox } = open(new FakeStorage(), SAVED, SAVED, { ...SAVED, isShown: true });
  outbox.put(tap("a"));
  outbox.put(tap("b"));
  await settled();
  outbox.noteShown(outbox.saved.slice(0, 1));
  assert.deepEqual(ids(outbox.unshown()), ["b"]);
  outbox.put(tap("c"));
  await settled();
  assert.deepEqual(outbox.unshown(), []);
});

test("a run waits to grow, unless another tap comes or the page is being left", async () => {
  const { outbox, sent } = open(new FakeStorage());
  outbox.put(tap("a", { sendAt: Date.now() + RUN_MS }));
  await pass(RUN_MS - 1);
  assert.deepEqual(sent, []);
  await pass(1);
  outbox.put(tap("b", { sendAt: Date.now() + RUN_MS }));
  outbox.put(tap("c", { sendAt: Date.now() + RUN_MS }));
  await settled();
  assert.deepEqual(ids(sent), ["a", "b"]);
  outbox.update({ atOnce: true });
  assert.deepEqual(ids(sent), ["a", "b", "c"]);
});

test("a run is not kept waiting by a clock that was set back", () => {
  const { outbox, sent } = open(new FakeStorage());
  outbox.put(tap("a", { sendAt: Date.now() + 3_600_000 }));
  assert.deepEqual(ids(sent), ["a"]);
});

test("held taps let others pass, and are sent as new or discarded", async () => {
  const { outbox, sent } = open(new FakeStorage(), HELD, HELD);
  for (const id of ["a", "b", "c"]) outbox.put(tap(id, { packUps: "0" }));
  await pass(60_000);
  const [a, b] = outbox.held();
  assert.deepEqual([ids(sent), a.question], [["a", "b", "c"], "It is old."]);
  outbox.discard([b]);
  outbox.confirm([a]);
  await settled();
  assert.deepEqual([sent.at(-1).id, sent.at(-1).madeAt, sent.at(-1).packUps], ["a", Date.now(), ""]);
  assert.deepEqual(outbox.taps.all(), []);
});

test("with the storage full, taps are still sent and refusals still kept", async () => {
  const storage = new FakeStorage();
  storage.fill();
  const { outbox, sent } = open(storage, SILENCE, REFUSED);
  outbox.put(tap("a"));
  outbox.put(tap("b"));
  assert.deepEqual([...outbox.taps.unstored.keys()], ["a", "b"]);
  await pass(1000);
  assert.deepEqual([ids(sent), ids(outbox.refusals.all())], [["a", "a", "b"], ["a"]]);
});

test("a tap that outgrows a full storage leaves no older copy there", () => {
  const storage = new FakeStorage();
  const store = new Store(storage, "tap:");
  store.put({ id: "a", order: 1, by: 1 });
  storage.fill();
  store.put({ id: "a", order: 1, by: 2 });
  assert.deepEqual([store.all(), new Store(storage, "tap:").all()], [[{ id: "a", order: 1, by: 2 }], []]);
});

test("a refusal goes once its form is corrected and saved, and not for any other tap", async () => {
  const { outbox } = open(new FakeStorage(), REFUSED, SAVED, REFUSED);
  outbox.put(tap("typed", { form: "motto", hasInput: true }));
  outbox.put(tap("typed before the refusal", { form: "motto", hasInput: true, madeAt: -1 }));
  outbox.put(tap("plus", { form: "gold" }));
  await pass(10);
  outbox.put(tap("plus again", { form: "gold" }));
  await settled();
  assert.deepEqual(ids(outbox.refusals.all()), ["typed", "plus"]);
  outbox.put(tap("corrected", { form: "motto", hasInput: true }));
  await settled();
  assert.deepEqual(ids(outbox.refusals.all()), ["plus"]);
});
