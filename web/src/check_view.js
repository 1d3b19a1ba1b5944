// "Check my code". Every change goes to `saved`, and `render` draws all from that and the result.
import { Activity, ResultOf } from "./activity.js";
import { applyTheme, bringIntoView, byId, copy, howToInstall, installCommand } from "./dom.js";
import { Editor } from "./editor.js";
import { detect, languageOfFile, LANGUAGES, textOf } from "./sources.js";
import { program, saved } from "./storage.js";
import { askAndFollow, canCheck, ready, runner } from "./tilemax.js";
import { startVersions } from "./versions.js";
import { language, say } from "./words.js";

/**
 * @typedef {{html: Record<string, string[]>, json: Record<string, any>, places: import("./editor.js").Place[],
 *   canBeMended: boolean, wasStopped: boolean, mended: Record<string, string> | null}} Report
 * @typedef {{report: Report, code: string, isRevealed?: boolean}} Checked
 */

/** @type {Record<string, string>} how to run one board */
const NEED_THE_COMMAND = { Java: "java {}", Go: "go run {}", Rust: "rustc -O {} -o main && ./main" };
/** @type {Record<string, string[]>} by suffix: the language, how to build it and how to run it */
const BUILT_BY_HAND = JSON.parse(byId("built-by-hand").textContent ?? "");

const namedLanguage = () => LANGUAGES.find(({ name }) => name === saved.language) ?? languageOfFile(saved.name);
const currentLanguage = () => namedLanguage() ?? detect(saved.code);

function fileName() {
  const current = currentLanguage();
  const stem = current.name === "Java" ? "Main" : "main";
  return languageOfFile(saved.name) === current ? saved.name : `${stem}.${current.suffix}`;
}

const request = () => [fileName(), saved.code, saved.moves, !namedLanguage()];
const input = () => JSON.stringify(request());
const activity = new Activity("check", input, check);
/** @type {ResultOf<Checked>} */
const result = new ResultOf(input);
const editor = new Editor(byId("editor"), saved.code, onEdit, check);
/** The last that was shown. Its findings can be read while the code is mended. @type {Checked | null} */
let last = null;
/** @type {{checked: Checked | null, lang: string}} */
let drawn = { checked: null, lang: "" };

/** What the editor's own undo may bring back, so that each text gets its language again. @type {Map<string, import("./storage.js").Changes>} */
const replaced = new Map();
let shownProgram = program.current;

/** @param {import("./editor.js").Edit} edit */
function onEdit(edit) {
  const [code, before] = [editor.text, program.current];
  const undone = edit === "undoing" && replaced.get(code);
  if (undone || edit === "other program") {
    const isFromTheName = languageOfFile(saved.name)?.name === saved.language;
    const other = undone || { code, name: "", language: isFromTheName ? "" : saved.language };
    replaced.set(before.code, before);
    if (before.code.trim().length > 2) program.replace(other);
    else program.change(other);
    last = null;
  } else program.change({ code });
  queueMicrotask(render);
}

const beforeTheFix = () => program.earlier.find((version) => version.mended === saved.code);

function render() {
  shownProgram = program.current;
  activity.followInput();
  const [checked, { name }] = [result.current, currentLanguage()];
  last = checked ?? last;
  byId("language").children[0].textContent = say("detected", { language: (languageOfFile(saved.name) ?? detect(saved.code)).name });
  byId("language").value = saved.language;
  byId("problem").value = saved.moves;
  byId("get-command").textContent = howToInstall();
  editor.configure(name, say("code"), say("paste_code"));
  renderRecipe(name);
  if (checked !== drawn.checked || language() !== drawn.lang) drawReport(checked);

  const hasFix = Boolean(checked?.report.mended);
  byId("hint").hidden = !checked?.report.canBeMended;
  byId("hint").textContent = say(checked?.report.wasStopped ? "go_on" : "hint");
  byId("show-fix").hidden = !(hasFix && !checked?.isRevealed);
  byId("apply").hidden = !(hasFix && checked?.isRevealed);
  byId("undo-fix").hidden = !beforeTheFix();
  byId("earlier").hidden = Boolean(checked) || !last?.report.places.length || last.code === saved.code;
  byId("no-result").hidden = Boolean(checked) || !byId("earlier").hidden;
}

/** @param {string} name of a language */
function renderRecipe(name) {
  const file = /^\w[\w.+-]*$/u.test(fileName()) ? fileName() : `"${fileName().replace(/["$`\\%!]/g, "?")}"`;
  const [, build, run] = BUILT_BY_HAND[`.${currentLanguage().suffix}`] ?? [];
  byId("recipe").hidden = !(name in NEED_THE_COMMAND || build);
  byId("recipe-text").textContent = say("needs_command", { language: name });
  const problem = { 5: "", 10: " -k 10" }[saved.moves];
  const checking = build ? `${build.replace("{}", file)}\npython -m tilemax check --run "${run}"` : `python -m tilemax check ${file}`;
  byId("recipe-command").textContent = `${installCommand()}\n${checking}${problem ?? ` --format ${saved.moves}`}`;
  byId("recipe-tests").hidden = problem === undefined;
  byId("recipe-boards").setAttribute("href", `boards-${saved.moves}.zip`);
  byId("recipe-run").textContent = `${run ?? NEED_THE_COMMAND[name]?.replace("{}", file)} < 001-one-cell-1x1.in`;
}

/** The lines of each part, and of each finding. @param {Report} report @returns {import("./editor.js").Span[]} */
function marksOf({ json, places }) {
  /** @type {{state: string, lines: [number, number] | null}[]} */
  const parts = json.en.parts;
  return [
    ...parts.flatMap(({ state, lines }) => (lines ? [{ first: lines[0], last: lines[1], kind: `${state}-part` }] : [])),
    ...places.map((place) => ({ first: place.first_line, last: place.last_line, kind: "near" })),
    ...places.map(({ line }) => ({ first: line, last: line, kind: "blamed" })),
  ];
}

/** A link of the checklist has its part's lines, as in "4-20,31-31". @param {MouseEvent} event */
function showLines(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const line = link?.hash.match(/^#line-(\d+)$/);
  if (!line) return;
  event.preventDefault();
  const spans = link?.dataset.lines?.split(",").map((span) => span.split("-").map(Number)) ?? [];
  const chosen = spans.map(([first, last]) => ({ first, last, kind: "chosen-part" }));
  if (result.current) editor.mark([...marksOf(result.current.report), ...chosen]);
  editor.reveal(Number(line[1]));
  editor.view.focus();
  byId("editor").scrollIntoView({ block: "nearest" });
}

/** @param {Checked | null} checked */
function drawReport(checked) {
  const [shown, buttons] = [byId("result"), byId("mending")];
  // Python has escaped all that came from the learner.
  const htmlOf = (/** @type {Checked | null} */ one) => one?.report.html[language()][one.isRevealed ? 1 : 0] ?? "";
  if (checked || !last || last.code === saved.code) editor.mark(checked ? marksOf(checked.report) : []);
  if (checked?.report.places.length && checked.report !== drawn.checked?.report) editor.reveal(checked.report.places[0].line);
  drawn = { checked, lang: language() };
  shown.before(buttons);
  shown.innerHTML = htmlOf(checked);
  shown.dataset.json = JSON.stringify(checked?.report.json[language()] ?? null);
  const heads = [...shown.querySelectorAll("section.verdict, section.checklist")];
  heads.pop()?.after(...shown.querySelectorAll("section.fix"), buttons);
  const earlier = Object.assign(document.createElement("template"), { innerHTML: checked ? "" : htmlOf(last) });
  byId("earlier-findings").replaceChildren(...earlier.content.querySelectorAll("section.finding"));
  const failing = shown.querySelector("pre.input");
  if (failing) {
    const button = Object.assign(document.createElement("button"), { textContent: say("copy"), id: "copy" });
    button.addEventListener("click", () => copy(button, `${failing.textContent}\n`));
    failing.before(button);
  }
  applyTheme();
}

async function check() {
  if (!saved.code.trim()) return activity.tell(() => say("no_code"));
  if (!byId("recipe").hidden) return bringIntoView(byId("recipe"));
  if (!(await canCheck)) return activity.tell(() => say("old_browser"));
  activity.run(async () => {
    const [keep, { code }] = [result.reserve(), saved];
    result.clear();
    last = null;
    editor.mark([]);
    render();
    keep({ code, report: await askAndFollow(activity.show, "check", ...request()) });
    render();
    bringIntoView(byId("result"));
  });
}

function findFix() {
  activity.run(async () => {
    const [keep, { code }] = [result.reserve(), saved];
    byId("hint").hidden = true;
    /** Each report is one that stands if the search is stopped. @type {import("./tilemax.js").OnProgress} */
    const follow = (text, done, soFar) => {
      if (!soFar) return activity.show(text, done);
      const report = JSON.parse(soFar);
      if (report.mended || !result.current?.report.mended) keep({ code, report });
      byId("result").dataset.json = JSON.stringify(result.current?.report.json[language()] ?? null);
    };
    try {
      keep({ code, report: await askAndFollow(follow, "find_fix", ...request()) });
    } finally {
      renderAndFocus(result.current?.report.mended ? "show-fix" : "hint");
      bringIntoView(byId("result").querySelector(".fix") ?? byId("mending"));
    }
  });
}

/** The button that was pressed is gone. @param {string} id */
function renderAndFocus(id) {
  render();
  if (!byId(id).hidden) byId(id).focus();
}

/** After the program in `saved` was replaced. */
function showSavedCode() {
  replaced.set(shownProgram.code, shownProgram);
  editor.text = saved.code;
  render();
}

function showOtherProgram() {
  last = null;
  showSavedCode();
}

function applyFix() {
  const code = result.current?.report.mended?.[language()];
  if (!code) return;
  program.replace({ code }, { mended: code });
  showSavedCode();
  renderAndFocus("undo-fix");
}

function undoFix() {
  program.takeBack(beforeTheFix());
  showSavedCode();
  renderAndFocus("apply");
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const code = await textOf(file);
  if (code === null) return activity.tell(() => say("not_text"));
  program.replace({ code, name: file.name, language: "" });
  showOtherProgram();
}

export function startCheckView() {
  byId("language").append(...LANGUAGES.map(({ name }) => new Option(name)).reverse());
  byId("problem").value = saved.moves;
  saved.moves = byId("problem").value || "5";
  program.example = JSON.parse(byId("example-source").textContent ?? "");
  byId("hint").addEventListener("click", findFix);
  byId("show-fix").addEventListener("click", () => {
    if (result.current) result.reserve()({ ...result.current, isRevealed: true });
    renderAndFocus("apply");
  });
  byId("apply").addEventListener("click", applyFix);
  byId("undo-fix").addEventListener("click", undoFix);
  for (const [id, field] of [["language", "language"], ["problem", "moves"]]) {
    byId(id).addEventListener("change", () => (program.change({ [field]: byId(id).value }), render()));
  }
  byId("example").addEventListener("click", () => {
    program.replace({ code: program.example, name: "wrong_solution.py", language: "", moves: "5" });
    showOtherProgram();
    check();
  });
  startVersions(program, "my-code", (version) => `${version.name ?? ""} ${version.code}`, showOtherProgram);
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => open(byId("file").files?.[0]).then(() => (byId("file").value = "")));
  byId("check-view").addEventListener("dragover", (event) => event.preventDefault());
  byId("check-view").addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  byId("check-view").addEventListener("click", showLines);
  addEventListener("language", render);
  canCheck.then((can) => (byId("old-browser").hidden = can));
  ready()
    .then(async () => (await canCheck) && runner.warmUp())
    .then(() => (document.body.dataset.loaded = "true"), () => {});
}
