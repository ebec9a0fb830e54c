// Keeps the pictures of photos that wait in the outbox, and makes each smaller before it is sent.
//
// They are in IndexedDB, under their taps' ids, since `localStorage` has room for only a few.
import { element, leavingGuard } from "./dom.js";

/** @import { Tap } from "./outbox.js" */
/** @typedef {{ bytes: ArrayBuffer, type: string, longestSide: number, mostBytes: number }} Picture */

const QUALITIES = [0.9, 0.8, 0.65, 0.5];
const SHRINK = 0.75;

/** @type {Map<string, Promise<Picture>>} Those taken on this page, in case the storage is full. */
const taken = new Map();
/** @type {Map<string, Blob>} */
const readyToSend = new Map();
/** @type {Set<string>} */
const unstored = new Set();
const guardLeaving = leavingGuard();

/**
 * Resolves with a request's result once its transaction has committed.
 * @template Result
 * @param {(pictures: IDBObjectStore) => IDBRequest<Result>} ask
 * @returns {Promise<Result>}
 */
function inStorage(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("loremark-photos");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("pictures", "readwrite");
      const asked = ask(transaction.objectStore("pictures"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * Resolves with whether the picture will outlast this page.
 * @param {string} id
 * @param {File} file
 * @param {{ longestSide: number, mostBytes: number }} limits
 */
export async function keepPhoto(id, file, limits) {
  const picture = file.arrayBuffer().then((bytes) => ({ bytes, type: file.type, ...limits }));
  taken.set(id, picture);
  unstored.add(id);
  guardLeaving(true);
  try {
    const whole = await picture;
    await inStorage((pictures) => pictures.put(whole, id));
  } catch {
    return false;
  }
  unstored.delete(id);
  guardLeaving(unstored.size > 0);
  return true;
}

/** @param {{ id: string }} tap */
export function forgetPhoto({ id }) {
  for (const kept of [taken, readyToSend, unstored]) kept.delete(id);
  guardLeaving(unstored.size > 0);
  inStorage((pictures) => pictures.delete(id)).catch(() => {});
}

/**
 * Resolves with the file to send for a tap, or with nothing if its picture was not kept.
 * @param {Tap} tap
 */
export async function photoOf({ id }) {
  if (!readyToSend.has(id)) {
    /** @type {Picture | undefined} */
    const picture = await (taken.get(id) ?? inStorage((pictures) => pictures.get(id))).catch(() => undefined);
    if (picture) readyToSend.set(id, await scaled(picture));
  }
  return readyToSend.get(id);
}

/**
 * A file that this browser cannot draw is sent as it is, for the server to judge.
 * Safari 15 would draw a photo on its side. It does not know "from-image", and so refuses.
 * @param {Picture} picture
 */
async function scaled({ bytes, type, longestSide, mostBytes }) {
  const original = new Blob([bytes], { type });
  const bitmap = await createImageBitmap(original, { imageOrientation: "from-image" }).catch(() => null);
  if (!bitmap) return original;
  const jpeg = await smallEnough(bitmap, longestSide, mostBytes);
  bitmap.close();
  return jpeg ?? original;
}

/**
 * @param {ImageBitmap} bitmap
 * @param {number} longestSide
 * @param {number} mostBytes
 * @returns {Promise<Blob | null>}
 */
async function smallEnough(bitmap, longestSide, mostBytes) {
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  for (const quality of QUALITIES) {
    /** @type {Blob | null} */
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
    if (!jpeg || jpeg.size <= mostBytes) return jpeg;
  }
  return smallEnough(bitmap, longestSide * SHRINK, mostBytes);
}
