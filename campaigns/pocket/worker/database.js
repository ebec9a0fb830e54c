// Keeps the SQLite file that Python has in memory the same as the one that is stored.
import { VERSION } from "./contents.js";
import { BLOCK, load, store, storedLabel } from "./storage.js";

const PATH = "/data/loremark.sqlite3";

export class Database {
  #python;
  #isLoaded = false;
  #label; // of the stored file that this one was read from, or last written to
  #written = new Set(); // the blocks that have changed since
  #copy = null; // from before an upgrade, and stored together with it

  constructor(python) {
    this.#python = python;
  }

  // Before each request. What is stored is the truth, whoever wrote it.
  async catchUp() {
    if (this.#isLoaded && (await storedLabel())?.stamp === this.#label?.stamp) return;
    this.#isLoaded = false;
    const { label, bytes } = await load();
    this.#replaceFile(bytes);
    this.#label = label;
    const isUpgrade = label?.version !== VERSION;
    this.#copy = isUpgrade && label ? bytes : null;
    if (isUpgrade) this.#python.gateway.migrate();
    this.#isLoaded = true;
  }

  // After each request. If it fails, the next `catchUp` takes the request's changes back.
  async save() {
    if (!this.#written.size && this.#label?.version === VERSION) return false;
    const { size } = this.#python.FS.stat(PATH);
    const label = { size, version: VERSION, stamp: crypto.randomUUID() };
    this.#isLoaded = false;
    await store({ over: this.#label, label, changed: this.#changedBlocks(size), copy: this.#copy });
    this.#written.clear();
    [this.#label, this.#copy, this.#isLoaded] = [label, null, true];
    return true;
  }

  #replaceFile(bytes) {
    const { FS, gateway } = this.#python;
    gateway.close();
    if (FS.analyzePath(PATH).exists) FS.unlink(PATH);
    FS.writeFile(PATH, bytes);
    this.#written.clear();
    const { node } = FS.lookupPath(PATH);
    const usual = node.stream_ops;
    const write = (stream, buffer, offset, length, position, canOwn) => {
      this.#note(position, position + length);
      return usual.write(stream, buffer, offset, length, position, canOwn);
    };
    node.stream_ops = { ...usual, write };
  }

  #note(start, end) {
    for (let index = Math.floor(start / BLOCK); index * BLOCK < end; index += 1) this.#written.add(index);
  }

  #changedBlocks(size) {
    const { FS } = this.#python;
    const before = this.#label?.size ?? 0;
    // A file also grows and shrinks without being written to.
    if (size !== before) this.#note(Math.min(size, before), size);
    const stream = FS.open(PATH, "r");
    const changed = new Map();
    for (const index of this.#written) {
      if (index * BLOCK >= size) continue;
      const bytes = new Uint8Array(Math.min(BLOCK, size - index * BLOCK));
      FS.read(stream, bytes, 0, bytes.length, index * BLOCK);
      changed.set(index, bytes);
    }
    FS.close(stream);
    return changed;
  }
}
