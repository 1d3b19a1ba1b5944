// One long request at a time: its progress bar, its Stop button, and its errors.
import { byId, howToInstall } from "./dom.js";
import { Stopped } from "./remote.js";
import { Refusal, stop } from "./tilemax.js";
import { language, say } from "./words.js";

let running = Promise.resolve();
/** @type {Activity | null} */
let busy = null;

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Stopped) return say("stopped");
  if (error instanceof Refusal) return error.texts[language()] + (error.needsCommand ? ` ${howToInstall()}` : "");
  return /download failed/.test(String(error)) ? say("download_failed") : say("failed", { error: String(error).slice(-300) });
}

/** The two buttons take each other's place, so a double click would press both. @param {HTMLElement} button @param {() => void} act */
const onSingleClick = (button, act) => button.addEventListener("click", (event) => event.detail < 2 && act());

export class Activity {
  /** What the work under way, or the status, is about. */
  subject = "";
  /** A status that stays is worded anew in another language. @type {(() => string) | null} */
  words = null;

  /** @param {string} view the prefix of its elements' ids @param {() => string} input all that the user has set @param {() => void} start */
  constructor(view, input, start) {
    this.input = input;
    this.button = byId(view);
    this.stopButton = byId(`${view}-stop`);
    this.status = byId(`${view}-status`);
    this.bar = byId(`${view}-progress`);
    onSingleClick(this.button, start);
    onSingleClick(this.stopButton, stop);
    addEventListener("language", () => this.words && this.tell(this.words));
  }

  /** @param {() => string} words */
  tell(words) {
    this.show(words());
    this.words = words;
  }

  /** @param {string} text @param {number} [done] */
  show = (text, done) => {
    this.words = null;
    if (this.status.textContent !== text) this.status.textContent = text;
    if (done) this.bar.setAttribute("value", String(done));
    else this.bar.removeAttribute("value");
  };

  get isBusyWithInput() {
    return busy === this && this.subject === this.input();
  }

  /** Ends work, and clears a status, that is about an earlier input. */
  followInput() {
    if (this.subject === this.input()) return;
    this.subject = this.input();
    if (busy === this) stop();
    else this.show("");
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    const [shown, hidden] = isBusy ? [this.stopButton, this.button] : [this.button, this.stopButton];
    const hadFocus = document.activeElement === hidden;
    busy = isBusy ? this : null;
    [shown.hidden, hidden.hidden, this.bar.hidden] = [false, true, !isBusy];
    if (hadFocus) shown.focus();
    if (isBusy) this.bar.scrollIntoView({ block: "nearest" });
  }

  /** Takes the place of what is under way. @param {() => Promise<void>} work */
  run(work) {
    if (busy) stop();
    running = running.then(async () => {
      this.subject = this.input();
      this.setBusy(true);
      this.show("");
      try {
        await work();
        this.show("");
      } catch (error) {
        this.tell(() => messageOf(error));
      }
      this.setBusy(false);
    });
  }
}

/** Holds a result together with its input, and gives it only while that is still the input. @template T */
export class ResultOf {
  /** @type {{input: string, value: T} | null} */
  #held = null;

  /** @param {() => string} input */
  constructor(input) {
    this.input = input;
  }

  get current() {
    return this.#held?.input === this.input() ? this.#held.value : null;
  }

  /** For the input as it is now; a result that comes later is put there. @returns {(value: T) => void} */
  reserve() {
    const input = this.input();
    return (value) => void (input === this.input() && (this.#held = { input, value }));
  }

  clear() {
    this.#held = null;
  }
}
