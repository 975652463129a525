// What a screen reader and the Tab key have in place of the canvas: a real, invisible button over each of the game's
// rows and buttons, the rest of the screen's words, and a live region.
/** @import { Control, Game, Menu } from "./game.js" */
/** @import { Display } from "./display.js" */
import { element } from "./dialogs.js";

const mostAnnouncements = 20;

/**
 * Rewriting a node with the same text would make a reader lose its place.
 * @param {Node} node
 * @param {string} text
 */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} text */
export function announce(text) {
  const log = element("announcements", HTMLElement);
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.childElementCount > mostAnnouncements) log.firstElementChild?.remove();
}

export class Controls {
  /** Is given each new button, as it takes the mouse and the fingers from the canvas. @type {(button: HTMLElement) => void} */
  onButton = () => {};

  #display;
  #play;
  #heading = element("heading", HTMLElement);
  #group = element("controls", HTMLElement);
  /** In the game's order. @type {Map<HTMLElement, Control>} */
  #buttons = new Map();
  /** The button of the row that has the game's cursor. @type {HTMLElement | undefined} */
  #chosen;
  #focusing = false;

  /**
   * @param {Display} display
   * @param {(action: (game: Game) => void) => void} play runs an action, unless the game has stopped
   */
  constructor(display, play) {
    this.#display = display;
    this.#play = play;
    addEventListener("close", () => this.focusChosen(), { capture: true }); // of the text dialog
  }

  /** True while the focus is on a button that the game's cursor cannot reach, so that Enter must press it. */
  get onPlainButton() {
    return this.#buttons.get(/** @type {HTMLElement} */ (document.activeElement))?.isRow === false;
  }

  focusChosen() {
    this.#focusing = true; // the cursor may have moved on since the last frame, and must not be pulled back
    this.#chosen?.focus({ preventScroll: true });
    this.#focusing = false;
  }

  /**
   * A button lasts as long as its row does, and so keeps the focus while other rows come and go.
   * @param {Menu} menu
   */
  show({ isNew, title, text, controls }) {
    if (isNew) this.#renewGroup();
    setText(this.#heading, title || document.title);
    this.#group.setAttribute("aria-description", text);

    const focused = document.activeElement;
    const unused = new Map(this.#buttons);
    this.#buttons = new Map();
    for (const control of controls) {
      const button = [...unused].find(([, old]) => old.label === control.label)?.[0] ?? this.#newButton();
      unused.delete(button);
      this.#buttons.set(button, control);
      button.setAttribute("aria-label", control.name);
      button.setAttribute("aria-description", control.hint);
      button.classList.toggle("row", control.isRow);
      this.#display.place(button, control);
    }
    for (const button of unused.keys()) button.remove();
    [...this.#buttons.keys()].forEach((button, index) => {
      const there = this.#group.children[index] ?? null;
      if (there !== button) this.#group.insertBefore(button, there);
    });

    const before = this.#chosen;
    this.#chosen = [...this.#buttons].find(([, { chosen }]) => chosen)?.[0];
    if (this.#chosen === before && document.activeElement === focused) return; // a button that is moved loses it
    before?.removeAttribute("id");
    this.#chosen?.setAttribute("id", "chosen"); // the typing field goes by its name
    this.focusChosen();
  }

  /**
   * Leaves out what the heading and the buttons already say.
   * @param {string} transcript
   */
  showWords(transcript) {
    const parts = [...this.#buttons.values()].flatMap(({ name, label }) => [name, ...name.split(", "), label]);
    const said = new Set(["", "<", ">", this.#heading.textContent, ...parts]);
    const lines = transcript.split("\n").filter((line) => !said.has(line));
    const { canvas } = this.#display;
    lines.forEach((line, index) => {
      setText(canvas.children[index] ?? canvas.appendChild(document.createElement("p")), line);
    });
    while (canvas.childElementCount > lines.length) canvas.lastElementChild?.remove();
  }

  // A reader says a group's name and description when the focus enters it.
  #renewGroup() {
    const group = /** @type {HTMLElement} */ (this.#group.cloneNode());
    this.#group.replaceWith(group);
    this.#group = group;
    this.#buttons.clear();
  }

  #newButton() {
    const button = document.createElement("button");
    const index = () => [...this.#buttons.keys()].indexOf(button);
    button.onmousedown = (event) => event.preventDefault(); // the focus follows the game's cursor, not the mouse
    button.onfocus = () => this.#focusing || this.#play((game) => game.chooseControl(index()));
    button.onclick = (event) => {
      // A pointer may be on a row's arrow. A key or a reader clicks nowhere, or on a row that is out of sight.
      const [x, y] = this.#display.pixelAt(event);
      const box = this.#buttons.get(button);
      const within = box && x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
      this.#play((game) => (within && event.detail > 0 ? game.click(x, y) : game.pressControl(index())));
    };
    this.onButton(button);
    return button;
  }
}
