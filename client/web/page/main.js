// Downloads the game, gives it the browser's services, and runs its frames.
/** @import { Game, Host, KeptVisit, Module } from "./game.js" */
import { AddressBar } from "./address.js";
import { announce, Controls } from "./controls.js";
import {
  cancelEdit,
  chooseFile,
  copyText,
  editText,
  element,
  isEditing,
  shareLink,
  showFailure,
  showGame,
  showProgress,
} from "./dialogs.js";
import { Display } from "./display.js";
import instantiate from "./game.js";
import { Input } from "./input.js";
import { Invitation } from "./invitation.js";
import { fontFamily } from "./layers.js";
import { failedDials, Socket } from "./socket.js";
import { Speaker } from "./speaker.js";
import { ProfileStorage, profileFolder, reloadOnce, seatsFolder, TabStorage } from "./storage.js";
import { WakeLock } from "./wake-lock.js";

const unseenAfterMs = 100; // without a frame for this long, the game is kept connected by other means
const soundWakesWithinMs = 1000;
const extrasPatienceMs = 3000; // for the font, the language and the invitation, after the game has arrived
const replayFolder = "/opened";
const invitation = new Invitation();
const folders = [seatsFolder, profileFolder, replayFolder].map((folder) => `${folder}/`);

/** Marks a sentence for xgettext. The game translates it. @param {string} english */
const N_ = (english) => english;

class Page {
  #module;
  #display;
  #speaker = new Speaker();
  #controls;
  #input;
  #profile;
  #tab;
  #frameAt = 0;
  #stopped = false;
  #address;
  #wakeLock = new WakeLock();
  /** @type {Set<string>} */
  #soundHints = new Set();

  /** @param {Module} module */
  constructor(module) {
    this.#module = module;
    this.#display = new Display(element("display", HTMLCanvasElement), module.smallestSide);
    this.#profile = new ProfileStorage(module.FS);
    this.#tab = new TabStorage(module.FS);
    this.game = new module.Game(this.#host(), profileFolder);
    this.#openLink(this.#tab.visit);
    this.#address = new AddressBar(
      () => this.#play((game) => this.#openLink({ ...game.keptVisit(), spectate: false })),
      () => this.#goBack(),
    );
    this.#controls = new Controls(this.#display, (action) => this.#play(action));
    this.#input = new Input(this.#display, this.#controls, (action) => this.#play(action));
    this.#followLifecycle();
    this.#followGestures();
    showGame();
    this.#frame();
    new Worker("ticker.js").onmessage = () => this.#keepHouse();
  }

  /** @param {KeptVisit} kept */
  #openLink(kept) {
    this.game.open(location.search + location.hash, kept);
    this.game.setHidden(document.hidden);
  }

  /** Does what Escape does. False on the title, where that is nothing. */
  #goBack() {
    if (this.#stopped || this.game.onTitle()) return false;
    if (isEditing()) cancelEdit();
    else this.#play((game) => game.key("ESCAPE", "Escape", false));
    return true;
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
      game.frame(display.canvas.width, display.canvas.height, display.density, this.#input.touch, display.zoom);
      const menu = game.changedMenu();
      if (menu) this.#controls.show(menu);
      if (menu?.isNew) this.#controls.showWords(game.transcript());
      this.#input.followTyping(game);
      this.#address.show(game.fragment(), game.onTitle());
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
      this.#controls.showWords(game.transcript());
      this.#wakeLock.hold(!document.hidden && !game.onTitle());
    });
  }

  #followLifecycle() {
    const saveAll = () => {
      this.#profile.save();
      this.#play((game) => this.#tab.save(game.keptVisit()));
    };
    addEventListener("pagehide", saveAll);
    addEventListener("blur", () => this.#play((game) => game.focus(false)));
    addEventListener("focus", () => this.#play((game) => game.focus(true)));
    document.addEventListener("visibilitychange", () => {
      this.#play((game) => {
        game.focus(!document.hidden);
        game.setHidden(document.hidden);
      });
      this.#display.invalidate();
      this.#wakeLock.hold(false); // the browser has let go of it
      if (document.hidden) saveAll();
      else this.#tab.forget();
    });
    addEventListener("contextrestored", () => this.#display.invalidate(), { capture: true });
    document.fonts.addEventListener("loadingdone", () => this.#display.invalidate());
  }

  // Sound, full screen and WebKit's wake lock can begin only during a gesture. These listeners run after the game has had the event.
  #followGestures() {
    const isFull = () => Boolean(document.fullscreenElement);
    const onGesture = () => {
      this.#speaker.wake();
      this.#play((game) => {
        if (!game.onTitle()) this.#wakeLock.askAgain();
        if (!document.fullscreenEnabled || game.fullScreen === isFull()) return;
        (isFull() ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(console.warn);
      });
    };
    for (const type of ["keydown", "click", "touchend"]) addEventListener(type, onGesture);
    addEventListener("touchstart", () => this.#speaker.wake(), { capture: true });
    addEventListener("touchend", () => setTimeout(() => this.#explainSilence(), soundWakesWithinMs));
    document.addEventListener("fullscreenchange", () =>
      this.#play((game) => {
        game.fullScreen = isFull();
      }),
    );
  }

  // iOS counts no swipe as a gesture, and a guest who came by a link may do nothing else. Silent Mode mutes the game,
  // and a page cannot tell whether it is on.
  #explainSilence() {
    const onceAwake = navigator.userAgent.includes("iPhone") ? N_("No sound? Turn off Silent Mode.") : "";
    const hint = this.#speaker.awake ? onceAwake : N_("Tap once for sound.");
    this.#play((game) => {
      if (!hint || this.#soundHints.has(hint) || !game.wantsSound()) return;
      this.#soundHints.add(hint);
      game.notify(hint);
    });
  }

  /** @returns {Host} */
  #host() {
    const port = location.port || (location.protocol === "https:" ? 443 : 80);
    const subPath = location.pathname.slice(0, location.pathname.lastIndexOf("/"));
    return {
      layers: this.#display.layers,
      speaker: this.#speaker,
      server: `${location.hostname}:${port}${subPath}`,
      get link() {
        return invitation.link;
      },
      get canSetLink() {
        return invitation.canBeTyped;
      },
      setLink: (typed) => invitation.type(typed),
      canFillScreen: Boolean(document.fullscreenEnabled),
      canShare: "share" in navigator,
      folders,
      prefersReducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
      dial: (server) => new Socket(server, () => this.#updateIfUnseen()),
      failedDials: () => failedDials,
      editText: (label, text, secret) =>
        editText(label, text, secret, (entered) => this.#play((game) => game.textEntered(entered))),
      cancelEdit,
      chooseFile: (mostBytes) => chooseFile((file) => this.#openFile(file, mostBytes)),
      copyText: (text) => {
        copyText(text);
        this.#controls.focusChosen();
      },
      shareLink,
      announce,
      reload: () => location.reload(),
      reloadOnce,
      language,
      chooseLanguage: async (setting) => {
        await language.choose(setting);
        // Only with TLS, or on localhost.
        navigator.serviceWorker?.register(`offline.js?language=${language.tag}`).catch(console.warn);
      },
      staysAwake: () => !this.#wakeLock.refused,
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
  const cause = fromCpp ? module.getExceptionMessage(error)[1] : String(error);
  showFailure(
    "stopped",
    folders.reduce((text, folder) => text.replaceAll(folder, ""), cause),
  );
}

async function downloadModule() {
  const response = await wasmReply;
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
    const font = document.fonts.load(`16px ${fontFamily}`).catch(console.warn); // the browser's own can stand in
    const extras = Promise.all([font, language.ready, invitation.follow()]);
    wasmBinary = await downloadModule();
    await Promise.race([extras, new Promise((giveUp) => setTimeout(giveUp, extrasPatienceMs))]);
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
