// The parts of index.html around the canvas: progress, failures, the text field, the file chooser, the clipboard and
// the share sheet.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} named ${id}.`);
  return found;
}

const cover = element("cover", HTMLElement);
const game = element("game", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const textDialog = element("text-dialog", HTMLDialogElement);

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  if (Number.isFinite(share)) progress.value = share;
}

export function showGame() {
  cover.hidden = true;
  game.hidden = false;
}

/**
 * @param {"not-downloaded" | "stopped"} sentence
 * @param {string} cause
 */
export function showFailure(sentence, cause) {
  textDialog.close();
  game.hidden = true;
  progress.hidden = true;
  element("cause", HTMLElement).textContent = cause;
  for (const id of ["cover", "reload", sentence]) element(id, HTMLElement).hidden = false;
}

export const isEditing = () => textDialog.open;
export const cancelEdit = () => textDialog.close("");

const doubleTapMs = 500;
const doubleTapPixels = 24;
let lastTap = { at: -Infinity, x: 0, y: 0, onDialog: false };

// The game knows a double tap between its own screens. This stops one between the game and the dialog.
for (const type of /** @type {const} */ (["touchend", "click"])) {
  /** @param {TouchEvent | MouseEvent} event */
  const onTap = (event) => {
    const point = "changedTouches" in event ? event.changedTouches[0] : event.detail > 0 && event;
    if (!point) return; // a key has pressed a button
    const onDialog = event.target instanceof Node && textDialog.contains(event.target);
    const tap = { at: event.timeStamp, x: point.clientX, y: point.clientY, onDialog };
    const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < doubleTapPixels;
    if (near && tap.at - lastTap.at < doubleTapMs && onDialog !== lastTap.onDialog) {
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = tap;
    }
  };
  addEventListener(type, onTap, { capture: true, passive: false });
}

/**
 * A phone shows its keyboard only if this is called during a touch.
 * @param {string} label
 * @param {string} text
 * @param {boolean} secret
 * @param {(text: string) => void} done not called if the player cancels
 */
export function editText(label, text, secret, done) {
  if (textDialog.open) return;
  const field = element("text", HTMLInputElement);
  element("text-label", HTMLElement).textContent = label;
  field.type = secret ? "password" : "text";
  field.value = text;
  textDialog.returnValue = "";
  textDialog.onclose = () => {
    if (textDialog.returnValue === "ok") done(field.value);
    field.value = "";
  };
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // or closing would return there
  textDialog.showModal();
  field.select();
}

/** @param {(file: File) => void} done not called if the player cancels */
export function chooseFile(done) {
  const chooser = element("file", HTMLInputElement);
  chooser.value = "";
  chooser.onchange = () => {
    if (chooser.files?.[0]) done(chooser.files[0]);
  };
  chooser.click();
}

/**
 * A page without TLS has no navigator.clipboard. Where the browser refuses this too, the player copies by hand.
 * @param {string} text
 */
export function copyText(text) {
  const field = element("clipboard", HTMLInputElement);
  field.value = text;
  field.focus();
  field.select();
  const copied = document.execCommand("copy");
  field.blur();
  if (!copied) editText(language.tr("COPY THIS"), text, false, () => {});
}

/** @param {string} url */
export function shareLink(url) {
  navigator.share({ title: document.title, url }).catch((/** @type {Error} */ error) => {
    if (error.name !== "AbortError") editText(language.tr("COPY THIS"), url, false, () => {});
  });
}
