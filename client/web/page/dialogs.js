// The parts of index.html around the canvas: progress, failures, the text field, the file chooser and the clipboard.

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
const progress = element("progress", HTMLProgressElement);
const textDialog = element("text-dialog", HTMLDialogElement);

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  if (Number.isFinite(share)) progress.value = share;
}

export function showGame() {
  cover.hidden = true;
}

/**
 * @param {"not-downloaded" | "stopped"} sentence
 * @param {string} cause
 */
export function showFailure(sentence, cause) {
  textDialog.close();
  progress.hidden = true;
  element("cause", HTMLElement).textContent = cause;
  for (const id of ["cover", "reload", sentence]) element(id, HTMLElement).hidden = false;
}

export const isEditing = () => textDialog.open;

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
  if (!copied) editText("COPY THIS", text, false, () => {});
}
