// The code editor, with the lines of findings marked.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/**
 * @typedef {{line: number, first_line: number, last_line: number}} Place
 * @typedef {{first: number, last: number, kind: string}} Span lines, and their class in the style sheet
 * @typedef {"typing" | "other program" | "undoing"} Edit
 */

/** @type {Record<string, () => import("@codemirror/state").Extension>} */
const GRAMMARS = { Python: python, C: cpp, "C++": cpp, Java: java, JavaScript: javascript };
/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Another program replaces most of the text. @param {import("@codemirror/view").ViewUpdate} update @returns {Edit} */
function kindOf({ changes, startState, transactions }) {
  if (transactions.some((one) => one.isUserEvent("undo") || one.isUserEvent("redo"))) return "undoing";
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  const isComposing = transactions.some((one) => one.isUserEvent("input.type.compose")) && removed === 1;
  return 2 * removed >= startState.doc.length && !isComposing ? "other program" : "typing";
}

export class Editor {
  settings = new Compartment();
  configured = "";
  isBeingSet = false;

  /** @param {HTMLElement} parent @param {string} text @param {(edit: Edit) => void} onChange @param {() => void} onCheck */
  constructor(parent, text, onChange, onCheck) {
    const extensions = [
      ...[lineNumbers(), history(), bracketMatching(), indentOnInput(), indentUnit.of("    "), marks],
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: "Mod-Enter", run: () => (onCheck(), true) }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && !this.isBeingSet && onChange(kindOf(update))),
      // The page reads dropped files itself, since they may not be UTF-8.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      this.settings.of([]),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** As an edit, so that it can be undone. */
  set text(text) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.isBeingSet = true;
    this.view.dispatch({ changes, effects: setMarks.of(Decoration.none), annotations: isolateHistory.of("full") });
    this.isBeingSet = false;
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** @param {string} language @param {string} label @param {string} hint */
  configure(language, label, hint) {
    if (this.configured === (this.configured = language + label)) return;
    const attributes = EditorView.contentAttributes.of({ "aria-label": label });
    const extensions = [GRAMMARS[language]?.() ?? [], attributes, placeholder(hint)];
    this.view.dispatch({ effects: this.settings.reconfigure(extensions) });
  }

  /** @param {Span[]} spans */
  mark(spans) {
    const { doc } = this.view.state;
    const ranges = [];
    for (let number = 1; number <= doc.lines; number++) {
      const kinds = spans.filter(({ first, last }) => first <= number && number <= last).map(({ kind }) => kind);
      if (kinds.length) ranges.push(Decoration.line({ class: kinds.join(" ") }).range(doc.line(number).from));
    }
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges)) });
  }

  /** @param {number} line */
  reveal(line) {
    const { from } = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    this.view.dispatch({ selection: { anchor: from } });
    const { scrollDOM } = this.view;
    scrollDOM.scrollTop = this.view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
  }
}
