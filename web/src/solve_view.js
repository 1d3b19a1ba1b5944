// "Solve a board".
import { Activity, messageOf } from "./activity.js";
import { applyTheme, byId, copy } from "./dom.js";
import { playByHand, showHand, startHand } from "./hand.js";
import { Stopped } from "./remote.js";
import { ask, askAndFollow } from "./tilemax.js";
import { say } from "./words.js";

const LARGEST_SIZE = 32;
const MOVE_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30];
const activity = new Activity("solve");
/** @type {[number[][], string, number | null] | null} the board, its line and the open bound */
let solution = null;
let typedInGrid = false;

const cells = () => [...byId("grid").querySelectorAll("tr")].map((row) => [...row.querySelectorAll("input")]);
const typed = () => cells().map((row) => row.map((cell) => cell.value));

/** @param {unknown[][]} rows */
function showGrid(rows, size = rows.length) {
  byId("size").value = String(size);
  const table = /** @type {HTMLTableElement} */ (document.getElementById("grid"));
  table.replaceChildren();
  for (let row = 0; row < size; row++) {
    const line = table.insertRow();
    for (let column = 0; column < size; column++) {
      const cell = line.insertCell().appendChild(document.createElement("input"));
      Object.assign(cell, { inputMode: "numeric", value: rows[row]?.[column] || "" });
      cell.setAttribute("aria-label", say("cell", { row: row + 1, column: column + 1 }));
    }
  }
}

/** Reads whichever was changed last, and brings the other up to date. */
async function readBoard() {
  const fromGrid = typedInGrid;
  const board = await (fromGrid ? ask("read_cells", typed()) : ask("read", byId("board-text").value));
  if (fromGrid && typedInGrid) byId("board-text").value = board.text;
  else if (!typedInGrid) showGrid(board.rows);
  byId("board-note").textContent = board.note;
  return board;
}

/** @param {boolean} inGrid */
function onTyping(inGrid) {
  typedInGrid = inGrid;
  readBoard().catch((error) => (byId("board-note").textContent = messageOf(error)));
}

async function showSolution() {
  byId("solution").hidden = !solution;
  if (!solution) return;
  const { sentence, page } = await ask("describe", ...solution);
  byId("answer").textContent = sentence;
  byId("player").setAttribute("srcdoc", page);
  applyTheme();
}

function clearResult() {
  solution = null;
  for (const id of ["solution", "hand", "no-solution"]) byId(id).hidden = true;
}

function solve() {
  activity.run(async () => {
    activity.show(say("loading"));
    const { rows } = await readBoard();
    clearResult();
    activity.show("");
    const moves = Number(byId("moves").value) || null;
    /** @type {import("./tilemax.js").OnProgress} */
    const follow = (text, done, line, bound) => {
      activity.show(text, done);
      if (bound) solution = [rows, line ?? "", bound];
    };
    try {
      const { line, bound } = await askAndFollow(follow, "search", rows, moves);
      solution = [rows, line, bound];
    } catch (error) {
      if (!(error instanceof Stopped && solution)) throw error;
    }
    await showSolution();
  });
}

/** Links are a stored format: `#solve?board=2/2+0/0+4&moves=5`, or `moves=all`. */
async function share() {
  const { text } = await readBoard();
  const board = text.replaceAll("\n", "/").replaceAll(" ", "+");
  const link = new URL(`#solve?board=${board}&moves=${byId("moves").value}`, location.href).href;
  history.replaceState(null, "", link);
  await copy(byId("share"), link);
}

/** @param {URLSearchParams} link */
export function openLink(link) {
  const board = link.get("board");
  if (board === null) return;
  const moves = link.get("moves") ?? "5";
  const select = /** @type {HTMLSelectElement} */ (document.getElementById("moves"));
  if (/^[1-9]\d{0,5}$/.test(moves) && !MOVE_COUNTS.includes(Number(moves))) select.add(new Option(moves));
  select.value = moves;
  select.value ||= "5";
  byId("board-text").value = board.replaceAll("/", "\n");
  typedInGrid = false;
  solve();
}

export function startSolveView() {
  byId("size").append(...Array.from({ length: LARGEST_SIZE }, (_, index) => new Option(String(index + 1))));
  byId("moves").prepend(...MOVE_COUNTS.map((count) => new Option(String(count))));
  byId("moves").value = "5";
  showGrid(byId("board-text").value.trim().split("\n").slice(1).map((row) => row.split(" ").map(Number)));
  byId("board-text").addEventListener("input", () => onTyping(false));
  byId("grid").addEventListener("input", () => onTyping(true));
  byId("size").addEventListener("change", () => (showGrid(typed(), Number(byId("size").value)), onTyping(true)));
  byId("solve").addEventListener("click", solve);
  byId("share").addEventListener("click", () => share().catch((error) => activity.show(messageOf(error))));
  byId("by-hand").addEventListener("click", () =>
    activity.run(async () => {
      const { rows } = await readBoard();
      clearResult();
      await playByHand(rows);
    }),
  );
  startHand();
  addEventListener("language", () => {
    showGrid(typed());
    (byId("hand").hidden ? showSolution() : showHand()).catch(() => {});
  });
}
