// Sends a photo as soon as it is chosen, made smaller first, and keeps what is typed on the page.
const PHOTO_QUALITIES = [0.9, 0.8, 0.65, 0.5];
const PHOTO_SHRINK = 0.75;
const PHOTO_LOST = "The server did not get it. Try again.";

document.documentElement.classList.add("sends-photos");

function drawn(picture, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const width = Math.max(1, Math.round(picture.width * scale));
  const height = Math.max(1, Math.round(picture.height * scale));
  const canvas = element("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return canvas;
}

async function smallEnough(picture, longestSide, mostBytes) {
  const canvas = drawn(picture, longestSide);
  for (const quality of PHOTO_QUALITIES) {
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
    if (!jpeg || jpeg.size <= mostBytes) return jpeg;
  }
  return smallEnough(picture, longestSide * PHOTO_SHRINK, mostBytes);
}

// A file that this browser cannot draw is sent as it is, for the server to judge.
// Safari 15 would draw a photo on its side. It does not know "from-image", and so refuses.
async function scaled(file, { longestSide, mostBytes }) {
  const picture = await createImageBitmap(file, { imageOrientation: "from-image" }).catch(() => null);
  if (!picture) return file;
  const jpeg = await smallEnough(picture, Number(longestSide), Number(mostBytes));
  picture.close();
  return jpeg ?? file;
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
  if (body.has("photo")) body.set("photo", await scaled(body.get("photo"), form.dataset), "photo");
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
