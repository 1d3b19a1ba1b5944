// The button and the list that bring back an earlier program or board.
import { byId } from "./dom.js";
import { language, say } from "./words.js";

const LONGEST_TITLE = 28;

/**
 * @param {typeof import("./storage.js").program} work
 * @param {string} id of the button; the list's has "-list" added
 * @param {(version: Record<string, string>) => string} titleOf
 * @param {() => void} onTakenBack
 */
export function startVersions(work, id, titleOf, onTakenBack) {
  const list = byId(`${id}-list`);
  /** @type {Record<string, string>[]} */
  let listed = [];

  function render() {
    listed = work.earlier;
    byId(id).hidden = !listed.length;
    list.hidden = listed.length < 2;
    const options = listed.map((version, index) => {
      const when = version.at && new Date(Number(version.at)).toLocaleString(language(), { dateStyle: "short", timeStyle: "short" });
      const title = titleOf(version).trim().replace(/\s+/g, " ").slice(0, LONGEST_TITLE);
      return new Option([when, title].filter(Boolean).join(" · "), String(index));
    });
    list.replaceChildren(new Option(say("versions", { count: listed.length }), ""), ...options);
  }

  /** @param {Record<string, string> | undefined} version */
  function takeBack(version) {
    work.takeBack(version);
    onTakenBack();
  }

  byId(id).addEventListener("click", () => takeBack(listed[0]));
  list.addEventListener("change", () => list.value && takeBack(listed[Number(list.value)]));
  for (const event of ["saved", "storage", "language"]) addEventListener(event, render);
}
