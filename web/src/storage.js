// What survives a reload. Later versions must still read this key and these fields.
//
// A tab keeps its own program and board in sessionStorage. localStorage, which tabs share, has
// the latest of each for a new tab, the settings, and the versions that were replaced.
const KEY = "tilemax.v1";
const MOST_VERSIONS = 30;
const TAB = String(Math.random());

const SETTINGS = { lang: "", theme: "" };
const PROGRAM = { code: "", name: "", language: "", moves: "5" };
const BOARD = { board: "", cells: "", size: "", typed_in: "", board_number: "", is_text_apart: "", by_hand: "", played: "" };
const SEARCH = { solve_moves: "5", solution: "" };

/** @typedef {Record<string, string>} Fields */

/** Stands in for a storage that is forbidden, full or damaged. @type {Record<string, Fields>} */
const unstored = {};

/** @param {"localStorage" | "sessionStorage"} storage @returns {Fields} */
function read(storage) {
  try {
    const stored = Object.entries(unstored[storage] ?? JSON.parse(window[storage].getItem(KEY) ?? "{}"));
    return Object.fromEntries(stored.filter(([, value]) => typeof value === "string"));
  } catch {
    return {};
  }
}

/** Over what is there now, which another tab may have changed. @param {"localStorage" | "sessionStorage"} storage @param {Fields} changes */
function write(storage, changes) {
  const fields = { ...read(storage), ...changes };
  try {
    window[storage].setItem(KEY, JSON.stringify(fields));
    delete unstored[storage];
  } catch {
    unstored[storage] = fields;
  }
  dispatchEvent(new Event("saved"));
}

export const isStored = () => !unstored.localStorage;

/** @template {Fields} T @param {T} defaults @param {Fields} fields @returns {T} */
const picked = (defaults, fields) => /** @type {T} */ (Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, fields[name] ?? value])));

export const saved = picked({ ...SETTINGS, ...PROGRAM, ...BOARD, ...SEARCH }, { ...read("localStorage"), ...read("sessionStorage") });
/** @typedef {Partial<typeof saved>} Changes */
const ownFields = () => picked({ ...PROGRAM, ...BOARD, ...SEARCH }, saved);
write("sessionStorage", ownFields());

/** For what is neither a program nor a board. @param {Changes} changes */
export function save(changes) {
  Object.assign(saved, changes);
  write("sessionStorage", ownFields());
  write("localStorage", changes);
}

/** @param {string | undefined} json @returns {any[]} */
export function listIn(json) {
  try {
    return [...JSON.parse(json ?? "")];
  } catch {
    return [];
  }
}

/** The tab's program or board, with every version of it that something took the place of. */
class Work {
  /**
   * @param {string} list the field that holds the versions
   * @param {Fields} defaults its own fields
   * @param {(version: Fields) => string} contentOf alike for versions that are one, and empty for nothing
   */
  constructor(list, defaults, contentOf) {
    this.list = list;
    this.defaults = defaults;
    this.contentOf = contentOf;
    /** The content of the page's own example, which needs no keeping. */
    this.example = "";
  }

  get current() {
    return picked(this.defaults, saved);
  }

  /** The one to go back to is first. @returns {Fields[]} */
  get versions() {
    return listIn(read("localStorage")[this.list]).filter((version) => version && typeof version === "object");
  }

  /** Those that differ from the current one. */
  get earlier() {
    return this.versions.filter((version) => this.#content(version) !== this.#content(saved));
  }

  /** @param {Fields} version */
  #content(version) {
    return this.contentOf(picked(this.defaults, version));
  }

  /** @param {Fields} version @param {Fields[]} versions @param {boolean} isLast */
  #keep(version, versions, isLast = false) {
    if (["", this.example].includes(this.#content(version))) return;
    const others = versions.filter((other) => this.#content(other) !== this.#content(version));
    const dated = { ...version, at: String(Date.now()) };
    const kept = isLast ? [...others, dated] : [dated, ...others];
    const oldestFirst = [...kept].reverse().sort((a, b) => Number(a.at ?? 0) - Number(b.at ?? 0));
    // The oldest make room, also where the storage is full.
    for (let dropped = Math.max(0, kept.length - MOST_VERSIONS); dropped < kept.length; dropped++) {
      const staying = oldestFirst.slice(dropped);
      write("localStorage", { [this.list]: JSON.stringify(kept.filter((one) => staying.includes(one))) });
      if (isStored()) return;
    }
    write("localStorage", { [this.list]: JSON.stringify(kept) });
  }

  /** An edit. If the latest in the shared storage is another tab's, that becomes a version. @param {Changes} changes */
  change(changes) {
    const [shared, writer] = [read("localStorage"), `${this.list}_tab`];
    if (this.#content(shared) !== this.#content(saved)) {
      const tab = shared[writer] ?? "";
      this.#keep({ ...picked(this.defaults, shared), tab }, this.versions.filter((draft) => !tab || draft.tab !== tab));
    }
    Object.assign(saved, changes);
    write("sessionStorage", ownFields());
    write("localStorage", { ...this.current, [writer]: TAB });
  }

  /** @param {Changes} changes @param {Fields} notes to keep with the version that is replaced */
  replace(changes, notes = {}) {
    const replaced = this.current;
    this.change(changes);
    this.#keep({ ...replaced, ...notes }, this.versions);
  }

  /** The current one goes last, so that going back again and again reaches every one. @param {Fields | undefined} version */
  takeBack(version = this.earlier[0]) {
    if (!version) return;
    const replaced = this.current;
    this.change(picked(this.defaults, version));
    write("localStorage", { [this.list]: JSON.stringify(this.earlier) });
    this.#keep(replaced, this.versions, true);
  }
}

export const program = new Work("earlier_code", PROGRAM, ({ code }) => (code.trim() ? code : ""));
export const board = new Work("earlier_boards", BOARD, (version) => {
  const isGrid = version.typed_in === "grid";
  if (isGrid && !version.is_text_apart && !/[^\s0,"[\]]/.test(version.cells.replaceAll("null", ""))) return "";
  return [version.board.trim(), isGrid && version.cells, version.played].filter(Boolean).join("\n");
});
