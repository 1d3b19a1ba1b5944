// The board as text and as a grid. Whichever was changed last counts, and the other follows,
// except that the grid never rewrites a text that holds more than its one board.
import { messageOf, ResultOf } from "./activity.js";
import { bringIntoView, byId } from "./dom.js";
import { board as work, listIn, saved } from "./storage.js";
import { ask, Refusal } from "./tilemax.js";
import { startVersions } from "./versions.js";
import { say } from "./words.js";

/** @typedef {{rows: number[][], text: string, posted: number | null}} ReadBoard */

const LARGEST_SIZE = 32;
const LONGEST_QUOTE = 80;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const table = /** @type {HTMLTableElement} */ (document.getElementById("grid"));
const text = byId("board-text");
const NO_GAME = { by_hand: "", played: "" };
let onChange = () => {};

/** `saved.cells` also keeps those beyond the size, for when it grows again. @returns {string[][]} */
function visibleCells() {
  const [cells, places] = [listIn(saved.cells), { length: Math.min(Number(saved.size) || 1, LARGEST_SIZE) }];
  return Array.from(places, (_, row) => Array.from(places, (_, column) => String(cells[row]?.[column] || "")));
}

/** @returns {[string, unknown]} */
const question = () => (saved.typed_in === "grid" ? ["read_cells", visibleCells()] : ["read", saved.board]);
export const boardInput = () => JSON.stringify([question(), saved.board_number]);
/** @type {ResultOf<{boards: ReadBoard[], note: string}>} */
const reading = new ResultOf(() => JSON.stringify(question()));

function drawGrid() {
  byId("size").value = saved.size;
  table.replaceChildren();
  visibleCells().forEach((values, row) => {
    const line = table.insertRow();
    values.forEach((value, column) => {
      const cell = line.insertCell().appendChild(document.createElement("input"));
      Object.assign(cell, { inputMode: "numeric", value });
      Object.assign(cell.dataset, { row, column });
      cell.setAttribute("aria-label", say("cell", { row: row + 1, column: column + 1 }));
    });
  });
  fitCells();
}

function fitCells() {
  table.style.setProperty("--digits", String(Math.max(...visibleCells().flat().map((value) => value.length))));
}

/** The chosen board. It needs no Python if it has been read before. @param {typeof ask} asking @returns {Promise<ReadBoard>} */
export async function readBoard(asking = ask) {
  const keep = reading.reserve();
  const read = reading.current ?? (await asking(...question()));
  keep(read);
  const board = read.boards[Number(saved.board_number)] ?? read.boards[0];
  if (reading.current !== read) return board;
  const select = byId("board-number");
  select.replaceChildren(...read.boards.map((/** @type {unknown} */ _, /** @type {number} */ index) => new Option(`${index + 1} / ${read.boards.length}`, String(index))));
  select.value = saved.board_number || "0";
  byId("several").hidden = read.boards.length < 2;
  showNote(saved.is_text_apart ? say("text_apart") : read.note, null);
  const cells = JSON.stringify(board.rows);
  if (saved.typed_in !== "grid") {
    // These follow from the text, so this is no edit.
    Object.assign(saved, { cells, size: String(board.rows.length) });
    drawGrid();
  } else if (!saved.is_text_apart && saved.board !== board.text) work.change({ board: (text.value = board.text) });
  return board;
}

/** The one place for what is wrong with the input. @param {string} note @param {Refusal | null} refusal */
function showNote(note, refusal) {
  const line = refusal?.line && saved.board.split("\n")[refusal.line - 1];
  byId("board-note").textContent = note;
  byId("board-note").classList.toggle("error", Boolean(refusal));
  byId("bad-line").textContent = line ? `${refusal.line} | ${line.slice(0, LONGEST_QUOTE)}` : "";
  text.classList.toggle("apart", Boolean(saved.is_text_apart));
  for (const field of [text, ...table.querySelectorAll("input")]) field.ariaInvalid = String(field === placeOf(refusal));
}

/** @param {Refusal | null} refusal */
function placeOf(refusal) {
  if (!refusal?.cell) return refusal && text;
  return table.rows[refusal.cell[0] - 1]?.cells[refusal.cell[1] - 1]?.querySelector("input");
}

/** For a button that needs the board: null, with the caret at the fault, if it cannot be read. @param {typeof ask} asking */
export async function boardOrFault(asking = ask) {
  try {
    return await readBoard(asking);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showNote(messageOf(error), error);
    bringIntoView(text);
    placeOf(error)?.focus();
    if (error.line) {
      const lines = saved.board.split("\n").slice(0, error.line);
      const end = lines.join("\n").length;
      text.setSelectionRange(end - (lines.pop() ?? "").length, end);
    }
    return null;
  }
}

function follow() {
  const asked = boardInput();
  readBoard().catch((error) => {
    if (asked !== boardInput() || !(error instanceof Refusal)) return;
    showNote(saved.typed_in === "grid" || saved.board.trim() ? messageOf(error) : "", saved.board.trim() || error.cell ? error : null);
    byId("several").hidden = true;
  });
}

/** A game belongs to its board, so it is set aside with it. @param {import("./storage.js").Changes} changes @param {boolean} losesMore */
function onTyping(changes, losesMore = false) {
  if (losesMore || saved.played) work.replace({ board_number: "", ...NO_GAME, ...changes });
  else work.change({ board_number: "", ...NO_GAME, ...changes });
  onChange();
  follow();
}

/** @param {import("./storage.js").Changes} changes */
function onTypingInGrid(changes) {
  const isPlain = saved.board.trim() === work.example || (reading.current?.boards.length === 1 && /^[\d\s]*$/.test(saved.board));
  const isApart = saved.typed_in === "grid" ? saved.is_text_apart : saved.board.trim() && !isPlain;
  onTyping({ typed_in: "grid", is_text_apart: isApart ? "yes" : "", ...changes });
  fitCells();
}

/** @param {boolean} replacesMost */
function onTypingInText(replacesMost) {
  const losesGrid = saved.typed_in === "grid" && Boolean(saved.is_text_apart || !reading.current);
  onTyping({ typed_in: "text", is_text_apart: "", board: text.value }, replacesMost || losesGrid);
}

function showSaved() {
  text.value = saved.board;
  drawGrid();
  follow();
}

/** What was there is set aside, unless this is the same. @param {string} board @param {string | null} played */
export function loadBoard(board, played) {
  const game = played === null ? NO_GAME : { by_hand: "yes", played };
  const isSame = saved.typed_in === "text" && board === saved.board && played === null;
  if (!isSame) work.replace({ board, typed_in: "text", board_number: "", is_text_apart: "", ...game });
  showSaved();
}

function clear() {
  onTyping({ typed_in: "grid", is_text_apart: "", cells: "[]", board: "" }, true);
  showSaved();
}

/** @param {Event} event */
function cellOf({ target }) {
  const cell = /** @type {HTMLInputElement} */ (target);
  return { cell, row: Number(cell.dataset.row), column: Number(cell.dataset.column) };
}

/** Within a number, left and right move the caret. @param {KeyboardEvent} event */
function moveInGrid(event) {
  const [{ cell, row, column }, step] = [cellOf(event), STEPS[event.key]];
  const staysInside = step?.[1] && (step[1] < 0 ? cell.selectionStart !== 0 : cell.selectionEnd !== cell.value.length);
  const next = step && table.rows[row + step[0]]?.cells[column + step[1]]?.querySelector("input");
  if (!next || staysInside || event.isComposing || event.shiftKey || event.altKey) return;
  event.preventDefault();
  next.focus();
  next.select();
}

/** @param {() => void} listener is told of every change by the user */
export function startBoardInput(listener) {
  onChange = listener;
  byId("size").append(...Array.from({ length: LARGEST_SIZE }, (_, index) => new Option(String(index + 1))));
  work.example = text.value.trim();
  if (!saved.typed_in) {
    const rows = work.example.split("\n").slice(1).map((row) => row.split(" ").map(Number));
    Object.assign(saved, { board: text.value, cells: JSON.stringify(rows), size: String(rows.length), typed_in: "text" });
  }
  let replacesMost = false;
  text.addEventListener("beforeinput", () => {
    const selected = (text.selectionEnd ?? 0) - (text.selectionStart ?? 0);
    replacesMost = selected > 1 && 2 * selected >= text.value.length;
  });
  text.addEventListener("input", () => onTypingInText(replacesMost));
  table.addEventListener("input", (event) => {
    const [{ cell, row, column }, cells] = [cellOf(event), listIn(saved.cells)];
    (cells[row] ??= [])[column] = cell.value;
    onTypingInGrid({ cells: JSON.stringify(cells) });
  });
  table.addEventListener("keydown", moveInGrid);
  byId("size").addEventListener("change", () => (onTypingInGrid({ size: byId("size").value }), drawGrid()));
  byId("board-number").addEventListener("change", () => onTyping({ board_number: byId("board-number").value }));
  byId("clear").addEventListener("click", clear);
  startVersions(work, "my-board", (version) => `${version.played ?? ""} ${version.board}`, () => (onChange(), showSaved()));
  addEventListener("language", () => (reading.clear(), showSaved()));
}
