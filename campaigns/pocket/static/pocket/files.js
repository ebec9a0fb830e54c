// Carries files between the phone and the worker.

// A link that downloads may go round the worker, and a home-screen app may have no downloads.
export function shareDownloads() {
  /** @param {MouseEvent} event */
  function share(event) {
    const link = event.target instanceof Element && event.target.closest("a[data-download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    offerFile(link.href).catch(() => location.assign(link.href));
  }
  document.addEventListener("click", share, true);
}

/** @param {string} url */
async function offerFile(url) {
  const reply = await fetch(url);
  const named = reply.headers.get("Content-Disposition")?.match(/filename(?:="(.*)"|\*=utf-8''(.*))/);
  if (!named) return location.assign(url); // the page there says what is wrong
  const content = await reply.blob();
  const file = new File([content], named[1] ?? decodeURIComponent(named[2]), { type: content.type });
  if (await wasOfferedToShare(file)) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
}

/**
 * Some phones share only a few types of file.
 * @param {File} file
 */
async function wasOfferedToShare(file) {
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.({ files: [file] })) return false;
  return navigator.share({ files: [file] }).then(() => true, (error) => error.name === "AbortError");
}

// On an iPhone, a file that is still on the disk may reach a service worker empty.
export function sendFilesAsBytes() {
  /** @type {WeakSet<File>} */
  const inMemory = new WeakSet();

  /** @param {HTMLInputElement} input */
  async function readIntoMemory(input) {
    const copies = new DataTransfer();
    for (const file of input.files ?? []) {
      copies.items.add(new File([await file.arrayBuffer()], file.name, { type: file.type }));
    }
    input.files = copies.files;
    for (const copy of input.files) inMemory.add(copy);
  }

  /** @param {HTMLInputElement} input */
  const isOnDisk = (input) => [...(input.files ?? [])].some((file) => !inMemory.has(file));

  // It goes before the other listeners, which then see only the second submit.
  addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const inputs = [...form.querySelectorAll("input")].filter(isOnDisk);
    if (!inputs.length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    await Promise.all(inputs.map(readIntoMemory));
    form.requestSubmit(event.submitter);
  }, true);
}
