// Links to a board. They are a stored format; see docs/web.md.
import { say } from "./words.js";

/** @typedef {{board: string, moves: string, played: string | null}} Link */

/** A link that cannot be followed. */
export class BadLink extends Error {
  /** @param {string} label @param {string} text */
  constructor(label, text) {
    super();
    this.words = () => say(label, { text: text.slice(0, 24) });
  }
}

/** The view and the query of the address. Some messengers escape the question mark too. */
export function addressed() {
  const [view, ...query] = location.hash.slice(1).replace(/^solve%3F.*/i, unescapeAll).split("?");
  return { view, query: query.join("?") };
}

/** @param {string} text */
const unescapeAll = (text) => text.replace(/%(3F|3D|26)/gi, decodeURIComponent);

/** In a message, a link often takes in the punctuation after it. @param {string} query @returns {Link} */
export function readLink(query) {
  const fields = new URLSearchParams(query.replaceAll("&amp;", "&"));
  const field = (/** @type {string} */ name) => fields.get(name)?.replace(/[\s\p{P}>`]+$/u, "").trim() ?? null;
  const [board, moves, played] = [field("board"), field("moves")?.toLowerCase() ?? "5", field("played")];
  if (!board) throw new BadLink("link_board", "");
  if (!/^(all|0*[1-9]\d{0,5})$/.test(moves)) throw new BadLink("link_moves", moves);
  if (played && !/^[LURD, ]*$/i.test(played)) throw new BadLink("link_played", played);
  return {
    board: (/[[({]/.test(board) ? (fields.get("board") ?? "") : board).replaceAll("/", "\n"),
    moves: moves.replace(/^0+/, ""),
    played: played && played.toUpperCase().replace(/[, ]/g, ""),
  };
}

/** @param {Link} link */
export function addressOf({ board, moves, played }) {
  const rows = board.replaceAll("\n", "/").replaceAll(" ", "+");
  return new URL(`#solve?board=${rows}&moves=${moves}${played === null ? "" : `&played=${played}`}`, location.href).href;
}
