// Keeps the game's files, which it reads and writes in memory, in the browser's storage.
/** @import { Files, KeptVisit } from "./game.js" */

export const profileFolder = "/profile";
export const seatsFolder = `${profileFolder}/seats`;
export const prefix = "glitch-snake/";
const profileFiles = ["client.toml", "identity.key", "journal.toml", "scores.txt"];

/**
 * Storage that is forbidden or full throws. The game then goes on with what is in memory.
 * @template T
 * @param {() => T} access
 */
export function ifAllowed(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** The player's settings, identity and scores, which all tabs share. */
export class ProfileStorage {
  #files;
  /** @type {Map<string, string>} */
  #stored = new Map();

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
    files.mkdirTree(profileFolder);
    this.#load();
    addEventListener("storage", () => this.#load());
  }

  /** Stores the files that the game has changed. */
  save() {
    for (const name of this.#files.readdir(profileFolder).filter((name) => profileFiles.includes(name))) {
      const content = this.#files.readFile(`${profileFolder}/${name}`, { encoding: "utf8" });
      if (content === this.#stored.get(name)) continue;
      this.#stored.set(name, content);
      ifAllowed(() => localStorage.setItem(prefix + name, content));
    }
  }

  #load() {
    for (const name of profileFiles) {
      const content = ifAllowed(() => localStorage.getItem(prefix + name));
      if (typeof content !== "string" || content === this.#stored.get(name)) continue;
      this.#stored.set(name, content);
      this.#files.writeFile(`${profileFolder}/${name}`, content);
    }
  }
}

/**
 * What a reload needs besides the link: this tab's seat, and how it got in. That is in storage only while the tab is
 * hidden or unloading, because Duplicate Tab copies a tab's storage, and the copy must be another player.
 */
export class TabStorage {
  /** As the last page left it. @type {KeptVisit} */
  visit = { name: "", password: "", spectate: false };

  #files;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
    files.mkdirTree(seatsFolder);
    ifAllowed(() => {
      /** @type {Partial<KeptVisit> & { seats: [string, string][] }} */
      const { seats, ...visit } = JSON.parse(sessionStorage.getItem(`${prefix}tab`) ?? "");
      for (const [name, content] of seats) files.writeFile(`${seatsFolder}/${name}`, content);
      Object.assign(this.visit, visit);
    });
    this.forget();
  }

  /** @param {KeptVisit} visit */
  save(visit) {
    const names = this.#files.readdir(seatsFolder).filter((name) => !name.startsWith("."));
    const seats = names.map((name) => [name, this.#files.readFile(`${seatsFolder}/${name}`, { encoding: "utf8" })]);
    ifAllowed(() => sessionStorage.setItem(`${prefix}tab`, JSON.stringify({ ...visit, seats })));
  }

  forget() {
    ifAllowed(() => sessionStorage.removeItem(`${prefix}tab`));
  }
}

/** For a page that has met another version. Not twice within a minute, since the server may go on serving this one. */
export function reloadOnce() {
  ifAllowed(() => {
    if (Date.now() - Number(sessionStorage.getItem(`${prefix}reloaded`)) < 60_000) return;
    sessionStorage.setItem(`${prefix}reloaded`, String(Date.now()));
    location.reload();
  });
}
