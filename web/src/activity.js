// One long request at a time: its progress bar, its Stop button, and its errors.
import { byId } from "./dom.js";
import { Stopped } from "./remote.js";
import { Refusal, stop } from "./tilemax.js";
import { say } from "./words.js";

let running = Promise.resolve();
let isBusy = false;

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Stopped) return say("stopped");
  return error instanceof Refusal ? error.message : say("failed", { error: String(error).slice(-300) });
}

export class Activity {
  /** @param {string} view the prefix of its elements' ids */
  constructor(view) {
    this.button = byId(view);
    this.stopButton = byId(`${view}-stop`);
    this.status = byId(`${view}-status`);
    this.bar = byId(`${view}-progress`);
    this.stopButton.addEventListener("click", stop);
  }

  /** @param {string} text @param {number} [done] */
  show = (text, done) => {
    if (this.status.textContent !== text) this.status.textContent = text;
    if (done) this.bar.setAttribute("value", String(done));
    else this.bar.removeAttribute("value");
  };

  /** @param {boolean} busy */
  setBusy(busy) {
    const [shown, hidden] = busy ? [this.stopButton, this.button] : [this.button, this.stopButton];
    const hadFocus = document.activeElement === hidden;
    isBusy = busy;
    [shown.hidden, hidden.hidden, this.bar.hidden] = [false, true, !busy];
    if (hadFocus) shown.focus();
  }

  /** Takes the place of what is under way. @param {() => Promise<void>} work */
  run(work) {
    if (isBusy) stop();
    running = running.then(async () => {
      this.setBusy(true);
      this.show("");
      try {
        await work();
        this.show("");
      } catch (error) {
        this.show(messageOf(error));
      }
      this.setBusy(false);
    });
  }
}
