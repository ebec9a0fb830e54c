// The SQLite file in IndexedDB, in blocks, so that a tap stores only what it changed.
//
// Its `label` has the file's `size`, the `version` of Loremark that migrated it, and a `stamp`
// that each write replaces. `copy` is the whole file as it was before the last upgrade.
import { ROOT } from "./files.js";

export const BLOCK = 4096; // one of SQLite's pages. Stored files are cut by it, so it can never change.

let connection = null;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open(`loremark ${ROOT}`, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("blocks");
    request.result.createObjectStore("about");
  };
  return resultOf(request);
}

// Gives what `work` gives, once the whole transaction is on the disk.
async function transact(mode, work) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction(["blocks", "about"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser gave up storing."));
    });
    const [result] = await Promise.all([attempt(transaction, work), ended]);
    return result;
  } catch (error) {
    connection?.close(); // a phone may cut it off in the background
    connection = null;
    throw error;
  }
}

// Left alone, a transaction would commit the part of the work that came before an exception.
async function attempt(transaction, work) {
  try {
    return await work(transaction.objectStore("blocks"), transaction.objectStore("about"));
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw error;
  }
}

const read = (work) => transact("readonly", work).catch(() => transact("readonly", work));

export const storedLabel = () => read((blocks, about) => resultOf(about.get("label")));
export const storedCopy = () => read((blocks, about) => resultOf(about.get("copy")));

// Gives `{ label, bytes }`. With no label, nothing has ever been stored.
export function load() {
  return read(async (blocks, about) => {
    const [label, parts] = await Promise.all([resultOf(about.get("label")), resultOf(blocks.getAll())]);
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    if (size !== (label?.size ?? 0)) throw new Error("Part of the stored database is missing.");
    const bytes = new Uint8Array(size);
    parts.forEach((part, index) => bytes.set(part, index * BLOCK));
    return { label, bytes };
  });
}

// `changed` maps blocks' numbers to their bytes. It refuses to write over what it has not read.
export function store({ over, label, changed, copy }) {
  return transact("readwrite", async (blocks, about) => {
    const present = await resultOf(about.get("label"));
    if (present?.stamp !== over?.stamp) throw new Error("Another window saved at the same moment.");
    if (copy) about.put(copy, "copy");
    for (const [index, bytes] of changed) blocks.put(bytes, index);
    blocks.delete(IDBKeyRange.lowerBound(Math.ceil(label.size / BLOCK)));
    about.put(label, "label");
  });
}

export const storeCopy = (bytes) => transact("readwrite", (blocks, about) => about.put(bytes, "copy"));
