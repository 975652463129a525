// Passes keys, the mouse, fingers and gamepads to the game.
/** @import { Game } from "./game.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Display } from "./display.js" */
import { element, isEditing } from "./dialogs.js";

const browserKeys = ["F5", "F12"];
const touchPhases = /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]);
const wheelNotch = 40; // in CSS pixels: a touchpad sends many small moves
const padButtons = 16;
const composingKeyCode = 229;

/** Firefox has none on a page without TLS, and a proxy's Permissions-Policy can make the call throw. */
function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

export class Input {
  /** True while the player uses fingers, so that targets must suit a thumb. */
  touch = matchMedia("(pointer: coarse)").matches;

  #controls;
  #play;
  #usesKeys = !this.touch;
  #typing = element("typing", HTMLInputElement);

  /**
   * @param {Display} display
   * @param {Controls} controls
   * @param {(action: (game: Game) => void) => void} play runs an action, unless the game has stopped
   */
  constructor(display, controls, play) {
    this.#controls = controls;
    this.#play = play;
    this.#listenToKeys();
    this.#listenToInputMethod();
    // On each by itself: a finger's events go on to a button that has been removed, but no longer to its parent.
    const listenTo = (/** @type {HTMLElement} */ surface) => {
      this.#listenToMouse(surface, display);
      this.#listenToFingers(surface, display);
    };
    listenTo(display.canvas);
    controls.onButton = listenTo;
    display.canvas.addEventListener("click", (event) => this.#play((game) => game.click(...display.pixelAt(event))));
  }

  pollGamepads() {
    for (const pad of gamepads()) {
      if (!pad) continue;
      const held = pad.buttons.slice(0, padButtons).reduce((bits, { pressed }, at) => bits | (+pressed << at), 0);
      this.#play((game) => game.pad(pad.index, held, pad.axes[0] ?? 0, pad.axes[1] ?? 0));
    }
  }

  /**
   * An input method or a dead key works only in a real field, which has the focus for as long as the game takes text.
   * Not for a finger, which would get the phone's keyboard unasked.
   * @param {Game} game
   */
  followTyping(game) {
    const wanted = this.#usesKeys && !isEditing() && game.takesText();
    if (wanted === (document.activeElement === this.#typing)) return;
    if (wanted) {
      this.#typing.focus();
    } else {
      this.#typing.blur();
      this.#controls.focusChosen();
    }
  }

  #listenToInputMethod() {
    const field = this.#typing;
    const passOn = () => {
      const text = field.value;
      field.value = "";
      if (text) queueMicrotask(() => this.#play((game) => game.type(text))); // a blur ends it from within a frame
    };
    field.addEventListener("compositionend", passOn);
    field.addEventListener("input", (event) => {
      if (!event.isComposing) passOn();
    });
  }

  #listenToKeys() {
    addEventListener("keydown", (event) => {
      // Windows reports AltGr, which types characters, as Control and Alt.
      const shortcut = event.metaKey || (event.ctrlKey && !event.altKey && event.key !== "Control");
      const navigates = event.altKey && event.key.startsWith("Arrow");
      // Safari reports the Enter that ends a composition after that end, and only by this code.
      const composes = event.isComposing || event.keyCode === composingKeyCode || event.key === "Dead";
      if (isEditing() || shortcut || navigates || browserKeys.includes(event.code)) return;
      if (composes && event.target === this.#typing) return;
      this.#usesKeys = true;
      if (this.#controls.onPlainButton && ["Enter", " "].includes(event.key)) return;
      this.#play((game) => {
        // The browser moves the focus, from the row for which the typing field may stand.
        if (event.key === "Tab" && !game.takesTab()) {
          if (event.target === this.#typing) this.#controls.focusChosen();
          return;
        }
        const types = [...event.key].length === 1;
        if (game.key(event.key.toUpperCase(), event.code, event.repeat) || types) event.preventDefault();
        if (types) game.type(event.key);
        this.followTyping(game);
      });
    });
    addEventListener("paste", (event) => {
      if (isEditing()) return;
      event.preventDefault();
      this.#play((game) => game.type(event.clipboardData?.getData("text") ?? ""));
    });
  }

  /**
   * @param {HTMLElement} surface
   * @param {Display} display
   */
  #listenToMouse(surface, display) {
    surface.addEventListener("mousemove", (event) =>
      this.#play((game) => game.hover(...display.pixelAt(event), event.buttons === 1)),
    );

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
    surface.addEventListener("wheel", onWheel, { passive: false });
  }

  /**
   * @param {HTMLElement} surface
   * @param {Display} display
   */
  #listenToFingers(surface, display) {
    touchPhases.forEach((type, phase) => {
      /** @param {TouchEvent} event */
      const onTouch = (event) => {
        if (event.cancelable) event.preventDefault(); // no scrolling, zooming, selecting or emulated click
        this.touch = true;
        this.#usesKeys = false;
        for (const finger of event.changedTouches) {
          this.#play((game) => game.touch(phase, finger.identifier, ...display.pixelAt(finger)));
        }
      };
      surface.addEventListener(type, onTouch, { passive: false });
    });
  }
}
