// "Check my code". Every change goes to `saved`, and `render` draws all from that and the result.
import { Activity, ResultOf } from "./activity.js";
import { applyTheme, bringIntoView, byId, copy } from "./dom.js";
import { Editor } from "./editor.js";
import { detect, languageOfFile, LANGUAGES, textOf } from "./sources.js";
import { Aside, save, saved } from "./storage.js";
import { askAndFollow, canCheck, ready, runner } from "./tilemax.js";
import { language, say } from "./words.js";

/**
 * @typedef {{html: Record<string, string[]>, json: Record<string, any>, places: import("./editor.js").Place[],
 *   canBeMended: boolean, mended: Record<string, string> | null}} Report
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

const request = () => [fileName(), saved.code, Number(saved.moves), !namedLanguage()];
const input = () => JSON.stringify(request());
const activity = new Activity("check", input, check);
/** @type {ResultOf<Checked>} */
const result = new ResultOf(input);
const aside = new Aside("earlier_code", ["code", "name", "language", "moves"]);
const editor = new Editor(byId("editor"), saved.code, onEdit, check);
/** The last that was shown. Its fix can be undone, and its findings read while the code is mended. @type {Checked | null} */
let last = null;
/** @type {{checked: Checked | null, lang: string}} */
let drawn = { checked: null, lang: "" };

/** @param {boolean} isOtherProgram */
function onEdit(isOtherProgram) {
  save({ code: editor.text });
  aside.isOwn = true;
  if (isOtherProgram) {
    save({ name: "", language: languageOfFile(saved.name)?.name === saved.language ? "" : saved.language });
    last = null;
  }
  queueMicrotask(render);
}

function render() {
  activity.followInput();
  const [checked, { name }] = [result.current, currentLanguage()];
  last = checked ?? last;
  byId("language").children[0].textContent = say("detected", { language: (languageOfFile(saved.name) ?? detect(saved.code)).name });
  byId("language").value = saved.language;
  byId("problem").value = saved.moves;
  byId("my-code").hidden = aside.isEmpty;
  editor.configure(name, say("code"), say("paste_code"));
  renderRecipe(name);
  if (checked !== drawn.checked || language() !== drawn.lang) drawReport(checked);

  const hasFix = Boolean(checked?.report.mended);
  byId("hint").hidden = !checked?.report.canBeMended;
  byId("show-fix").hidden = !(hasFix && !checked?.isRevealed);
  byId("apply").hidden = !(hasFix && checked?.isRevealed);
  byId("undo-fix").hidden = Boolean(checked) || !Object.values(last?.report.mended ?? {}).includes(saved.code);
  byId("earlier").hidden = Boolean(checked) || !last?.report.places.length || last.code === saved.code;
  byId("no-result").hidden = Boolean(checked) || !byId("earlier").hidden;
}

/** @param {string} name of a language */
function renderRecipe(name) {
  const file = /^\w[\w.+-]*$/u.test(fileName()) ? fileName() : `"${fileName().replace(/["$`\\%!]/g, "?")}"`;
  const [, build, run] = BUILT_BY_HAND[`.${currentLanguage().suffix}`] ?? [];
  byId("recipe").hidden = !(name in NEED_THE_COMMAND || build);
  byId("recipe-text").textContent = say("needs_command", { language: name });
  const [source, moves] = [new URL("tilemax-source.zip", document.baseURI), saved.moves === "5" ? "" : ` -k ${saved.moves}`];
  const checking = build ? `${build.replace("{}", file)}\npython -m tilemax check --run "${run}"` : `python -m tilemax check ${file}`;
  byId("recipe-command").textContent = `python -m pip install ${source}\n${checking}${moves}`;
  byId("recipe-boards").setAttribute("href", `boards-${saved.moves}.zip`);
  byId("recipe-run").textContent = `${run ?? NEED_THE_COMMAND[name]?.replace("{}", file)} < 001-one-cell-1x1.in`;
}

/** @param {Checked | null} checked */
function drawReport(checked) {
  const [shown, buttons] = [byId("result"), byId("mending")];
  // Python has escaped all that came from the learner.
  const htmlOf = (/** @type {Checked | null} */ one) => one?.report.html[language()][one.isRevealed ? 1 : 0] ?? "";
  if (checked) editor.mark(checked.report.places, checked.report !== drawn.checked?.report);
  else if (!last || last.code === saved.code) editor.mark([], false);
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
  if (!saved.code.trim()) return activity.show(say("no_code"));
  if (!byId("recipe").hidden) return bringIntoView(byId("recipe"));
  if (!(await canCheck)) return activity.show(say("old_browser"));
  activity.run(async () => {
    const [keep, { code }] = [result.reserve(), saved];
    result.clear();
    last = null;
    editor.mark([], false);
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
      keep({ code, report: JSON.parse(soFar) });
      byId("result").dataset.json = JSON.stringify(result.current?.report.json[language()] ?? null);
    };
    try {
      keep({ code, report: await askAndFollow(follow, "find_fix", ...request()) });
    } finally {
      renderAndFocus("show-fix");
    }
  });
}

/** The button that was pressed is gone. @param {string} id */
function renderAndFocus(id) {
  render();
  if (!byId(id).hidden) byId(id).focus();
}

/** @param {string | null | undefined} code @param {string} next the button that takes it back */
function replaceCode(code, next) {
  if (typeof code !== "string") return;
  editor.text = code;
  renderAndFocus(next);
}

/** After the code in `saved` was replaced. */
function showSavedCode() {
  const { isOwn } = aside;
  last = null;
  editor.text = saved.code;
  aside.isOwn = isOwn;
  render();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const code = await textOf(file);
  if (code === null) return activity.show(say("not_text"));
  aside.replaceWith({ code, name: file.name, language: "" });
  showSavedCode();
}

export function startCheckView() {
  byId("language").append(...LANGUAGES.map(({ name }) => new Option(name)).reverse());
  saved.moves = saved.moves === "10" ? "10" : "5";
  byId("hint").addEventListener("click", findFix);
  byId("show-fix").addEventListener("click", () => {
    if (result.current) result.reserve()({ ...result.current, isRevealed: true });
    renderAndFocus("apply");
  });
  byId("apply").addEventListener("click", () => replaceCode(result.current?.report.mended?.[language()], "undo-fix"));
  byId("undo-fix").addEventListener("click", () => replaceCode(last?.code, "apply"));
  for (const [id, field] of [["language", "language"], ["problem", "moves"]]) {
    byId(id).addEventListener("change", () => (save({ [field]: byId(id).value }), render()));
  }
  byId("example").addEventListener("click", () => {
    const code = JSON.parse(byId("example-source").textContent ?? "");
    aside.replaceWith({ code, name: "wrong_solution.py", language: "", moves: "5" });
    showSavedCode();
    check();
  });
  byId("my-code").addEventListener("click", () => (aside.takeBack(), showSavedCode(), editor.view.focus()));
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => open(byId("file").files?.[0]).then(() => (byId("file").value = "")));
  byId("check-view").addEventListener("dragover", (event) => event.preventDefault());
  byId("check-view").addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  byId("check-view").addEventListener("click", (event) => {
    const line = /** @type {Element} */ (event.target).closest("a")?.hash.match(/^#line-(\d+)$/);
    if (!line) return;
    event.preventDefault();
    editor.reveal(Number(line[1]));
    editor.view.focus();
    byId("editor").scrollIntoView({ block: "nearest" });
  });
  addEventListener("language", render);
  canCheck.then((can) => (byId("old-browser").hidden = can));
  ready()
    .then(async () => (await canCheck) && runner.warmUp())
    .then(() => (document.body.dataset.loaded = "true"), () => {});
}
