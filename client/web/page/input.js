// Passes keys, the mouse, fingers and gamepads to the game.
/** @import { Game } from "./game.js" */
/** @import { Display } from "./display.js" */
import { isEditing } from "./dialogs.js";

const browserKeys = ["F5", "F12"];
const touchPhases = /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]);
const wheelNotch = 40; // in CSS pixels: a touchpad sends many small moves
const padButtons = 16;

export class Input {
  /** True while the player uses fingers, so that targets must suit a thumb. */
  touch = matchMedia("(pointer: coarse)").matches;

  #play;

  /**
   * @param {Display} display
   * @param {(action: (game: Game) => void) => void} play runs an action, unless the game has stopped
   */
  constructor(display, play) {
    this.#play = play;
    this.#listenToKeys();
    this.#listenToMouse(display);
    this.#listenToFingers(display);
  }

  pollGamepads() {
    // Firefox has none on a page without TLS.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const held = pad.buttons.slice(0, padButtons).reduce((bits, { pressed }, at) => bits | (+pressed << at), 0);
      this.#play((game) => game.pad(pad.index, held, pad.axes[0] ?? 0, pad.axes[1] ?? 0));
    }
  }

  #listenToKeys() {
    addEventListener("keydown", (event) => {
      // Windows reports AltGr, which types characters, as Control and Alt.
      const shortcut = event.metaKey || (event.ctrlKey && !event.altKey && event.key !== "Control");
      const navigates = event.altKey && event.key.startsWith("Arrow");
      if (isEditing() || shortcut || navigates || browserKeys.includes(event.code)) return;
      this.#play((game) => {
        const types = [...event.key].length === 1;
        if (game.key(event.key.toUpperCase(), event.code, event.repeat) || types) event.preventDefault();
        if (types) game.type(event.key);
      });
    });
    addEventListener("paste", ({ clipboardData }) => {
      if (!isEditing()) this.#play((game) => game.type(clipboardData?.getData("text") ?? ""));
    });
  }

  /** @param {Display} display */
  #listenToMouse(display) {
    const { canvas } = display;
    canvas.addEventListener("mousemove", (event) => this.#play((game) => game.hover(...display.pixelAt(event))));
    canvas.addEventListener("click", (event) => this.#play((game) => game.click(...display.pixelAt(event))));

    let rolled = 0;
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (event.ctrlKey) return; // the player is zooming
      event.preventDefault();
      rolled += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : wheelNotch);
      if (Math.abs(rolled) < wheelNotch) return;
      this.#play((game) => game.wheel(rolled < 0));
      rolled = 0;
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
  }

  /** @param {Display} display */
  #listenToFingers(display) {
    touchPhases.forEach((type, phase) => {
      /** @param {TouchEvent} event */
      const onTouch = (event) => {
        if (event.cancelable) event.preventDefault(); // no scrolling, zooming, selecting or emulated click
        this.touch = true;
        for (const finger of event.changedTouches) {
          this.#play((game) => game.touch(phase, finger.identifier, ...display.pixelAt(finger)));
        }
      };
      display.canvas.addEventListener(type, onTouch, { passive: false });
    });
  }
}
