// Keeps the address bar at the player's room, and turns the browser's Back into the game's.
//
// Each link that is opened has two entries in the history. The page moves to the upper one on leaving the title, so
// that Back lands on the lower one, within the page. It then goes forward again, unless that Back has led to the title.
// So the upper entry keeps its room, and the browser's Forward returns there.

/** @typedef {{ upper: boolean, pair: number }} Entry The state of one. A link that has just been opened has none. */

export class AddressBar {
  #pair = this.#enter();
  #upperIsAhead = false;
  #goingForward = false;
  #onTitle = true;

  /**
   * @param {() => void} onLink the address is that of another link, to be opened
   * @param {() => boolean} onBack false if there is nothing to go back from
   */
  constructor(onLink, onBack) {
    addEventListener("popstate", (/** @type {{ state: Entry | null }} */ { state }) => {
      const samePair = state !== null && state.pair === this.#pair;
      const forwardFromTitle = state?.upper && this.#onTitle && !this.#goingForward;
      this.#pair = this.#enter();
      this.#goingForward = false;
      this.#upperIsAhead = samePair && !state.upper;
      if (!samePair || forwardFromTitle) {
        onLink();
      } else if (!state.upper && !onBack()) {
        this.show("", true);
        history.back();
      }
    });
  }

  /**
   * @param {string} fragment
   * @param {boolean} onTitle
   */
  show(fragment, onTitle) {
    /** @type {Entry | null} */
    const state = history.state;
    if (this.#goingForward || !state || state.pair !== this.#pair) return;
    this.#onTitle = onTitle;
    const link = location.origin + location.pathname + fragment;
    if (location.href !== link) history.replaceState(state, "", link);
    if (onTitle || state.upper) return;
    this.#goingForward = this.#upperIsAhead;
    if (this.#upperIsAhead) history.forward();
    // The Back of WebKit and of Chrome skips an entry that was added without a gesture, and would leave the site.
    else if (navigator.userActivation?.isActive ?? true) history.pushState({ ...state, upper: true }, "");
  }

  /** Marks the present entry if it is new, and returns its pair. */
  #enter() {
    if (!history.state) history.replaceState({ upper: false, pair: Math.random() }, "");
    return /** @type {Entry} */ (history.state).pair;
  }
}
