// The interface between the scripts and the C++ of game.cpp. Emscripten writes game.js. Lengths are in canvas pixels.
import type { Layers } from "./layers.js";
import type { Socket } from "./socket.js";
import type { Speaker } from "./speaker.js";

/** Of language.js. */
export interface Language {
  tag: string;
  /** The MO file of that tag, which is empty for English. */
  catalogue: Uint8Array;
  /** Settles once the saved or the browser's language is in use, or has failed to arrive. */
  ready: Promise<void>;
  /** Takes the setting: a tag, or "auto". The language stays as it is until the other has arrived. */
  choose(setting: string): Promise<void>;
  tr(english: string): string;
}

declare global {
  var language: Language;
}

/** What the C++ calls. A method must not throw, or call back into the game before it has returned. */
export interface Host {
  readonly layers: Layers;
  readonly speaker: Speaker;
  /** HOST:PORT and any sub-path, under which the server's key is remembered. */
  readonly server: string;
  /** The page's own as others reach it, without a room. It changes with the network, and is empty while unknown. */
  readonly link: string;
  /** True while the link is unknown, or is one that was typed. */
  readonly canSetLink: boolean;
  /** Takes an address or a link, and remembers it. False if others could not open that. */
  setLink(typed: string): boolean;
  readonly canFillScreen: boolean;
  readonly canShare: boolean;
  /** Those in memory, each with its last slash, and any before the one that holds it. */
  readonly folders: string[];
  readonly prefersReducedMotion: boolean;
  readonly dial: (server: string) => Socket;
  /** The answer goes to Game.textEntered. */
  editText(label: string, text: string, secret: boolean): void;
  cancelEdit(): void;
  /** The answer goes to Game.fileChosen. */
  chooseFile(mostBytes: number): void;
  copyText(text: string): void;
  shareLink(link: string): void;
  announce(text: string): void;
  failedDials(): number;
  reload(): void;
  reloadOnce(): void;
  /** The page asks for that by itself, away from the title. */
  staysAwake(): boolean;
  readonly language: Language;
  chooseLanguage(setting: string): void;
  log(line: string): void;
}

/** Something that a click or a tap acts on. */
export interface Target {
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A row of a menu, or a button. A row that is scrolled out of sight has no height. */
export interface Control extends Target {
  /** With its value. */
  name: string;
  hint: string;
  isRow: boolean;
  /** It has the game's cursor. */
  chosen: boolean;
}

/** The top screen, for a screen reader. */
export interface Menu {
  /** It is another screen than the last. */
  isNew: boolean;
  title: string;
  text: string;
  controls: Control[];
}

/** What a reload needs that the address must not show. */
export interface KeptVisit {
  /** From a link, until the player changes it. */
  name: string;
  password: string;
  spectate: boolean;
}

export interface Game {
  /** Takes a link's query and fragment. */
  open(linkEnding: string, kept: KeptVisit): void;
  keptVisit(): KeptVisit;
  /** Of the link to the player's room, with its #. Empty for none. */
  fragment(): string;
  onTitle(): boolean;
  takesText(): boolean;
  takesTab(): boolean;
  wantsSound(): boolean;
  notify(english: string): void;

  frame(width: number, height: number, density: number, touch: boolean, zoom: number): void;
  setHidden(hidden: boolean): void;
  updateUnseen(): void;
  repaint(): void;

  /** False for a key that the game does not know. */
  key(key: string, code: string, repeat: boolean): boolean;
  pad(index: number, buttons: number, stickX: number, stickY: number): void;
  type(text: string): void;
  wheel(up: boolean): void;
  hover(x: number, y: number, held: boolean): void;
  click(x: number, y: number): void;
  /** The phases are down, move, up and cancel, from 0. */
  touch(phase: number, finger: number, x: number, y: number): void;
  focus(focused: boolean): void;
  textEntered(text: string): void;
  fileChosen(path: string): void;

  fullScreen: boolean;
  /** All the words on the screen, a line for each piece. */
  transcript(): string;
  targets(): Target[];
  /** Null if it is as it was at the last call. The next two take an index of its controls. */
  changedMenu(): Menu | null;
  chooseControl(index: number): void;
  pressControl(index: number): void;
}

/** Emscripten's file system, which is in memory. */
export interface Files {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, content: string | Uint8Array): void;
  unlink(path: string): void;
}

export interface Module {
  Game: new (host: Host, folder: string) => Game;
  FS: Files;
  smallestSide: number;
  /** The type and the text of a C++ exception. */
  getExceptionMessage(exception: unknown): [string, string];
}

declare global {
  /** Of index.html. */
  var wasmReply: Promise<Response>;
}

export default function instantiate(options: { wasmBinary: ArrayBuffer }): Promise<Module>;
