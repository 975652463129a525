// Downloads the game, gives it the browser's services, and runs its frames.
/** @import { Game, Host, Module } from "./game.js" */
import { chooseFile, copyText, editText, element, showFailure, showGame, showProgress } from "./dialogs.js";
import instantiate from "./game.js";
import { Input } from "./input.js";
import { fontFamily, Display } from "./display.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";
import { ProfileStorage, profileFolder, TabStorage } from "./storage.js";

const unseenAfterMs = 100; // without a frame for this long, the game is kept connected by other means
const housekeepingMs = 500;
const replayFolder = "/opened";

class Page {
  #module;
  #display;
  #speaker = new Speaker();
  #input;
  #profile;
  #tab;
  #frameAt = 0;
  #stopped = false;
  #lastRoomFragment = location.hash;

  /** @param {Module} module */
  constructor(module) {
    this.#module = module;
    this.#display = new Display(element("display", HTMLCanvasElement), module.smallestSide);
    this.#profile = new ProfileStorage(module.FS);
    this.#tab = new TabStorage(module.FS);
    this.game = new module.Game(this.#host(), profileFolder);
    this.game.open(location.hash, this.#tab.password, this.#tab.spectate);
    this.#input = new Input(this.#display, (action) => this.#play(action));
    this.#followLifecycle();
    this.#followGestures();
    showGame();
    this.#frame();
    setInterval(() => this.#keepHouse(), housekeepingMs);
  }

  /**
   * After an exception the game's state is unknown, so it is not called again.
   * @param {(game: Game) => void} action
   */
  #play(action) {
    if (this.#stopped) return;
    try {
      action(this.game);
    } catch (error) {
      this.#stopped = true;
      showError(this.#module, error);
    }
  }

  #frame() {
    const display = this.#display;
    this.#input.pollGamepads();
    this.#play((game) => {
      if (display.fit()) game.repaint();
      game.frame(display.canvas.width, display.canvas.height, display.density, this.#input.touch);
      requestAnimationFrame(() => this.#frame());
    });
    this.#frameAt = performance.now();
  }

  // A hidden tab gets no frames and few timers, but it still gets the server's messages.
  #updateIfUnseen() {
    if (performance.now() - this.#frameAt > unseenAfterMs) this.#play((game) => game.updateUnseen());
  }

  #keepHouse() {
    this.#updateIfUnseen();
    this.#profile.save();
    this.#play((game) => {
      this.#display.canvas.textContent = game.transcript(); // for screen readers
    });
  }

  #followLifecycle() {
    const saveAll = () => {
      this.#profile.save();
      this.#tab.save();
    };
    addEventListener("pagehide", saveAll);
    addEventListener("blur", () => this.#play((game) => game.focus(false)));
    addEventListener("focus", () => this.#play((game) => game.focus(true)));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) saveAll();
      else this.#tab.forget();
      this.#play((game) => {
        game.focus(!document.hidden);
        game.repaint();
      });
    });
    addEventListener("hashchange", () => this.#play((game) => game.open(location.hash, "", false)));
    this.#display.canvas.addEventListener("contextrestored", () => this.#play((game) => game.repaint()));
  }

  // Sound and full screen can begin only during a gesture. These listeners run after the game has had the event.
  #followGestures() {
    const isFull = () => Boolean(document.fullscreenElement);
    const onGesture = () => {
      this.#speaker.wake();
      this.#play((game) => {
        if (!document.fullscreenEnabled || game.fullScreen === isFull()) return;
        (isFull() ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(console.warn);
      });
    };
    for (const type of ["keydown", "click", "touchend"]) addEventListener(type, onGesture);
    document.addEventListener("fullscreenchange", () =>
      this.#play((game) => {
        game.fullScreen = isFull();
      }),
    );
  }

  /** @returns {Host} */
  #host() {
    return {
      display: this.#display,
      speaker: this.#speaker,
      server: `${location.hostname}:${location.port || (location.protocol === "https:" ? 443 : 80)}`,
      link: location.origin + location.pathname,
      canFillScreen: Boolean(document.fullscreenEnabled),
      prefersReducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
      dial: () => new Socket(() => this.#updateIfUnseen()),
      editText: (label, text, secret) =>
        editText(label, text, secret, (entered) => this.#play((game) => game.textEntered(entered))),
      chooseFile: (mostBytes) => chooseFile((file) => this.#openFile(file, mostBytes)),
      copyText,
      rememberPlace: (place, password, spectate) => {
        Object.assign(this.#tab, { password, spectate });
        const name = location.hash.match(/[#&](name=[^&]*)/)?.[1];
        const fragment = [place, name].filter(Boolean).join("&");
        history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname);
        if (place) this.#lastRoomFragment = location.hash;
      },
      reload: () => {
        history.replaceState(null, "", location.pathname + this.#lastRoomFragment);
        location.reload();
      },
      log: (line) => console.info(line),
    };
  }

  /**
   * One byte past the limit is enough for the game to refuse the file, as it does one that is missing.
   * @param {File} file
   * @param {number} mostBytes
   */
  async #openFile(file, mostBytes) {
    const files = this.#module.FS;
    const path = `${replayFolder}/${file.name}`;
    const content = await file
      .slice(0, mostBytes + 1)
      .arrayBuffer()
      .catch(console.warn);
    this.#play((game) => {
      files.mkdirTree(replayFolder);
      if (content) files.writeFile(path, new Uint8Array(content));
      game.fileChosen(path);
      if (content) files.unlink(path);
    });
  }
}

/**
 * @param {Module | undefined} module
 * @param {unknown} error
 */
function showError(module, error) {
  console.error(error);
  const fromCpp = module && String(error) === "[object WebAssembly.Exception]";
  showFailure("stopped", fromCpp ? module.getExceptionMessage(error)[1] : String(error));
}

async function downloadModule() {
  const response = await fetch("game.wasm");
  if (!response.ok || !response.body) throw new Error(`game.wasm: ${response.status} ${response.statusText}`);
  const length = Number(response.headers.get("x-uncompressed-length"));
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    received += next.value.length;
    showProgress(received / length);
  }
  return new Blob(chunks).arrayBuffer();
}

async function start() {
  let wasmBinary;
  try {
    [wasmBinary] = await Promise.all([downloadModule(), document.fonts.load(`16px ${fontFamily}`)]);
  } catch (error) {
    showFailure("not-downloaded", String(error));
    return undefined;
  }
  let module;
  try {
    module = await instantiate({ wasmBinary });
    return new Page(module).game;
  } catch (error) {
    showError(module, error);
    return undefined;
  }
}

/** The running game, through which the tests read the screen. */
export const started = start();
