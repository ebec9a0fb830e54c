// Items in the browser's storage. Each has a key of its own, so two tabs never write over each other's.

/** @template {{ id: string, order: number }} Item */
export class Store {
  /**
   * @param {Storage} storage
   * @param {string} prefix
   */
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
    /** @type {Map<string, Item>} What a full storage refused. It lasts only as long as the page. */
    this.unstored = new Map();
  }

  /** @param {Item} item */
  put(item) {
    try {
      this.storage.setItem(this.prefix + item.id, JSON.stringify(item));
      this.unstored.delete(item.id);
    } catch {
      this.storage.removeItem(this.prefix + item.id); // or another tab might send the older copy
      this.unstored.set(item.id, item);
    }
  }

  /** @param {string} id */
  remove(id) {
    this.storage.removeItem(this.prefix + id);
    this.unstored.delete(id);
  }

  /** @returns {Item[]} */
  all() {
    const keys = Object.keys(this.storage).filter((key) => key.startsWith(this.prefix));
    const stored = keys.map((key) => JSON.parse(this.storage.getItem(key) ?? "null")).filter(Boolean);
    return [...stored, ...this.unstored.values()].sort((one, other) => one.order - other.order);
  }

  nextOrder() {
    return (this.all().at(-1)?.order ?? 0) + 1;
  }
}
