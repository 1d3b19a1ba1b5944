// Runs inside a probed JavaScript program. The files' formats are described in trace.py.
const fs = require("fs");

const MOST_ITEMS = 12; // of a list or an object that may hold boards
const MOST_NESTING = 2;
const PROFILE_MILLISECONDS = 600;

const [only, ...rest] = fs.readFileSync("tilemax.request", "utf8").split("\n");
const [settings, switchedOn, edges] = rest.map((line) => line.split(" ").filter(Boolean).map(Number));
const wanted = rest[3].split(" ").filter(Boolean);
const [size, offset, room, reads, mayExit] = settings;
const probes = new Set(switchedOn);
/** @type {WeakMap<object, number>} */
const places = new WeakMap();
let [step, currentProbe, lastPlace, nextEdge] = [0, 0, 0, edges.shift()];
let [trace, found, lastReport] = ["", "", ""];
let inWindow = false;
let [readsLeft, began, lastTime] = [0, 0, 0];
/** @type {{step: number, count: number, time: number}[]} */
const spent = [];

process.on("exit", () => fs.writeFileSync("tilemax.trace", trace));

/** @param {string} mark */
function stop(mark) {
  trace += mark;
  probes.clear();
  inWindow = false;
  if (mayExit) process.exit(0);
}

/** @param {number} probe */
function profile(probe) {
  const now = performance.now();
  began ||= lastTime = now;
  const own = (spent[probe] ??= { step, count: 0, time: 0 });
  [own.step, own.count, own.time, lastTime] = [step, own.count + 1, own.time + now - lastTime, now];
  if (now - began < PROFILE_MILLISECONDS) return;
  stop(spent.map((one, i) => `${one.step} ${i} 0 spent:${one.count},${Math.round(one.time * 1e6)}\n`).join(""));
}

/** @param {any} value @returns {boolean} */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** NaN for what is no tile. A cell may be text, or not be set yet. @param {any} cell */
function numberIn(cell) {
  const isTile = typeof cell === "number" || typeof cell === "bigint" || (typeof cell === "string" && cell);
  const number = isTile ? Number(cell) : (cell ?? null) === null ? 0 : NaN;
  return Number.isSafeInteger(number) ? number : NaN;
}

/** A cell may be a tile with a flag, as a pair or an object. @param {any} cell */
function tileIn(cell) {
  if (typeof cell !== "object" || !cell) return numberIn(cell);
  const parts = fieldsOf(cell);
  return parts.length && parts.length < Math.max(size, 3) ? numberIn(parts[0][1]) : NaN;
}

/** Calls no getter. @param {object} value @returns {[string, unknown][]} */
function fieldsOf(value) {
  const keys = Object.keys(value);
  return keys.length > MOST_ITEMS ? [] : keys.map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value]);
}

/** @param {any} list @param {number} start @param {number} end @param {(cell: any) => number} read */
function cellsOf(list, start, end, read) {
  const cells = [];
  for (let index = start; index < end; index++) cells.push(read(list[index]));
  return cells;
}

/** @param {string} label @param {number[]} cells */
function add(label, cells) {
  if (cells.includes(NaN)) return false;
  const text = cells.join();
  if (!wanted.length || wanted.includes(text)) found += ` ${label}${text}`;
  return true;
}

/** @param {object} value */
function placeOf(value) {
  if (!places.has(value)) places.set(value, ++lastPlace);
  return places.get(value);
}

/** @param {string} name @param {any} value @param {number} nesting */
function see(name, value, nesting) {
  if (typeof value !== "object" || !value) return;
  if (!isList(value)) {
    for (const [key, member] of nesting < MOST_NESTING ? fieldsOf(value) : []) {
      if (/^[\p{L}\w$]+$/u.test(key)) see(`${name}.${key}`, member, nesting + 1);
    }
    return;
  }
  const end = offset + size;
  if (typeof value[0] !== "object" && typeof value[offset] !== "object") {
    if (value.length >= size * size) add(`${name}=`, cellsOf(value, 0, size * size, numberIn));
    if ((inWindow || reads) && value.length) add(`${name}:`, cellsOf(value, 0, Math.min(end, value.length), numberIn));
    return;
  }
  if (inWindow && isList(value[offset]) && isList(value[offset + 1])) {
    found += ` ${name}@${[value, value[offset], value[offset + 1]].map(placeOf)}`;
  }
  const cells = [];
  for (let row = offset; row < end && isList(value[row]) && value[row].length >= end; row++) {
    cells.push(...cellsOf(value[row], offset, end, tileIn));
  }
  if (cells.length === size * size && add(`${name}=`, cells)) return;
  if (nesting >= MOST_NESTING || value.length > MOST_ITEMS || name.endsWith("]")) return;
  for (let index = 0; index < value.length; index++) see(`${name}[${index}]`, value[index], nesting + 1);
}

/** @param {any} value */
function spelled(value) {
  if (typeof value === "boolean") return value ? "T" : "F";
  if (typeof value === "string" && /^[a-z]{1,8}$/i.test(value)) return `'${value}`;
  const isLane = isList(value) && value.length <= size + offset;
  const numbers = isLane ? cellsOf(value, 0, value.length, numberIn) : [numberIn(value ?? NaN)];
  return numbers.includes(NaN) ? "?" : `${isLane ? "[" : typeof value === "string" ? '"' : ""}${numbers}`;
}

const tilemax = {
  depth: 0,

  /** Whether this probe is to report. @param {number} probe */
  begin(probe) {
    if (reads < 0) profile(probe);
    if (++step === nextEdge) {
      inWindow = !inWindow;
      if (!(nextEdge = edges.shift())) stop("");
    }
    currentProbe = probe;
    return inWindow || probes.has(probe);
  },

  /** @param {Record<string, unknown>} values @param {Record<string, () => unknown>} getters */
  report(values, getters) {
    found = "";
    for (const name in values) if (!only || only.startsWith(name)) see(name, values[name], 0);
    for (const name in getters) {
      try {
        if (!only || only.startsWith(name)) see(name, getters[name](), 0);
      } catch {
        // Its declaration has not run yet.
      }
    }
    if (!found && wanted.length) return;
    trace += `${step} ${currentProbe} ${tilemax.depth}${found === lastReport ? " ^" : found}\n`;
    lastReport = found;
    readsLeft = reads;
    if (trace.length > room) stop("!\n");
  },

  /** @template T @param {number} node @param {T} value that a statement reads */
  read(node, value) {
    if (inWindow || readsLeft-- > 0) trace += `~${node} ${spelled(value)}\n`;
    return value;
  },
};
module.exports = tilemax;
