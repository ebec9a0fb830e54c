// Sends a photo as soon as it is chosen, made smaller first, and keeps what is typed on the page.
const PHOTO_QUALITY = 0.9; // the server encodes it once more
const PHOTO_LOST = "The server did not get it. Try again.";

document.documentElement.classList.add("sends-photos");

// A file that this browser cannot draw is sent as it is, for the server to judge.
async function scaled(file, longestSide) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const width = Math.ceil(picture.width * scale);
  const height = Math.ceil(picture.height * scale);
  const canvas = element("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", PHOTO_QUALITY))) ?? file;
}

function sayOfPhoto(textContent, className) {
  const notice = element("p", { textContent, className });
  notice.setAttribute("data-kept", "");
  document.getElementById("photo-news").replaceChildren(...(textContent ? [notice] : []));
  announce(textContent);
}

// Gives the reason, if the change was not saved.
async function postPhotoForm(form, body) {
  const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!reply) return PHOTO_LOST;
  const answer = parse(await reply.text());
  if (reply.ok && answer.getElementById("take-photo")) return "";
  return words(answer.querySelector(".failure") ?? answer.querySelector("main")) || PHOTO_LOST;
}

async function changePhotos(form, doing, done) {
  sayOfPhoto(doing, "soft");
  const body = new FormData(form);
  form.reset();
  if (body.has("photo")) body.set("photo", await scaled(body.get("photo"), form.dataset.longestSide), "photo");
  const reason = await postPhotoForm(form, body);
  sayOfPhoto(reason, "caution");
  if (!reason) announce(done);
  checkPage();
  return !reason;
}

let photoChanges = Promise.resolve(true);

on("change", ({ target }) => {
  if (target.name !== "photo" || !target.files.length) return;
  photoChanges = changePhotos(target.form, "Sending the photo…", "The photo is saved.");
});

// Leaving the page would cut off a photo that is on its way, or hide that it was refused.
async function finishAfterPhotos(form) {
  const isSaved = await photoChanges;
  if (isSaved) form.submit();
  else document.getElementById("photo-news").scrollIntoView({ block: "center" });
}

function submitted(event) {
  const form = event.target;
  if (form.hasAttribute("data-photos")) {
    event.preventDefault();
    changePhotos(form, "Removing the photo…", "The photo is removed.");
  } else if (form.id === "finish" && document.querySelector("#photo-news .soft")) {
    event.preventDefault();
    finishAfterPhotos(form);
  }
}

on("submit", submitted, { capture: true });
