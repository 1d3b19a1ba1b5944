// "Check my code".
import { Activity } from "./activity.js";
import { applyTheme, byId, copy } from "./dom.js";
import { Editor } from "./editor.js";
import { detect, languageOfFile, LANGUAGES, textOf } from "./sources.js";
import { save, saved } from "./storage.js";
import { ask, askAndFollow, ready, runner } from "./tilemax.js";
import { say } from "./words.js";

const NEED_THE_COMMAND = ["Java", "Go", "Rust"];
const canCheck = "Suspending" in WebAssembly;
const activity = new Activity("check");
const editor = new Editor(byId("editor"), saved.code, onEdit, check);
let shownLanguage = "";

const currentLanguage = () => LANGUAGES.find(({ name }) => name === saved.language) ?? detect(editor.text);

function fileName() {
  const language = currentLanguage();
  const stem = language.name === "Java" ? "Main" : "main";
  return languageOfFile(saved.name) === language ? saved.name : `${stem}.${language.suffix}`;
}

function showLanguage() {
  const { name } = currentLanguage();
  shownLanguage = name;
  byId("language").children[0].textContent = say("detected", { language: detect(editor.text).name });
  byId("language").value = saved.language;
  editor.configure(name, say("code"), say("paste_code"));
  byId("recipe").hidden = !NEED_THE_COMMAND.includes(name);
  byId("recipe-text").textContent = say("needs_command", { language: name });
  const moves = saved.moves === "5" ? "" : ` -k ${saved.moves}`;
  byId("recipe-command").textContent = `python -m pip install .\npython -m tilemax check ${fileName()}${moves}`;
  byId("recipe-boards").setAttribute("href", `boards-${saved.moves}.zip`);
}

function onEdit() {
  save({ code: editor.text });
  if (currentLanguage().name !== shownLanguage) queueMicrotask(showLanguage);
}

/** @param {{html: string, json: unknown} | null} report */
function showReport(report) {
  const result = byId("result");
  byId("no-result").hidden = Boolean(report);
  // Python has escaped all that came from the learner.
  result.innerHTML = report?.html ?? "";
  result.dataset.json = JSON.stringify(report?.json ?? null);
  const input = result.querySelector("pre.input");
  if (input) {
    const button = Object.assign(document.createElement("button"), { textContent: say("copy"), id: "copy" });
    button.addEventListener("click", () => copy(button, `${input.textContent}\n`));
    input.before(button);
  }
  applyTheme();
}

function check() {
  if (!editor.text.trim()) return activity.show(say("no_code"));
  if (!byId("recipe").hidden) return byId("recipe").scrollIntoView({ block: "nearest" });
  if (!canCheck) return activity.show(say("old_browser"));
  activity.run(async () => {
    const { text } = editor;
    showReport(null);
    editor.mark([]);
    const report = await askAndFollow(activity.show, "check", fileName(), text, Number(saved.moves));
    showReport(report);
    if (editor.text === text) editor.mark(report.places);
    byId("result").querySelector("h1")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} name @param {string} text */
function load(name, text) {
  const language = languageOfFile(name);
  save({ name, language: language && language !== detect(text) ? language.name : "" });
  editor.text = text;
  showReport(null);
  activity.show("");
  showLanguage();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const text = await textOf(file);
  if (text === null) activity.show(say("not_text"));
  else load(file.name, text);
}

export function startCheckView() {
  byId("language").append(...LANGUAGES.map(({ name }) => new Option(name)).reverse());
  byId("problem").value = saved.moves === "10" ? "10" : (saved.moves = "5");
  byId("old-browser").hidden = canCheck;
  byId("check").addEventListener("click", check);
  for (const [id, field] of [["language", "language"], ["problem", "moves"]]) {
    byId(id).addEventListener("change", () => (save({ [field]: byId(id).value }), showLanguage()));
  }
  byId("example").addEventListener("click", () => {
    save({ moves: (byId("problem").value = "5") });
    load("wrong_solution.py", JSON.parse(byId("example-source").textContent ?? ""));
    check();
  });
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => open(byId("file").files?.[0]).then(() => (byId("file").value = "")));
  byId("check-view").addEventListener("dragover", (event) => event.preventDefault());
  byId("check-view").addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  byId("result").addEventListener("click", (event) => {
    const line = /** @type {Element} */ (event.target).closest("a")?.hash.match(/^#line-(\d+)$/);
    if (!line) return;
    event.preventDefault();
    editor.reveal(Number(line[1]));
    editor.view.focus();
    byId("editor").scrollIntoView({ block: "nearest" });
  });
  addEventListener("language", () => {
    showLanguage();
    if (byId("result").firstChild) ask("last_report").then((report) => report && showReport(report), () => {});
  });
  ready()
    .then(() => (canCheck ? runner.warmUp() : null))
    .then(() => (document.body.dataset.loaded = "true"), () => {});
}
