import { say } from "./words.js";

export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {HTMLElement} button @param {string} text */
export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site without HTTPS has no clipboard.
    const field = document.body.appendChild(document.createElement("textarea"));
    field.value = text;
    field.select();
    document.execCommand("copy");
    field.remove();
    button.focus();
  }
  button.textContent = say("copied");
  setTimeout(() => (button.textContent = say(button.dataset.say ?? "copy")), 1500);
}

export const installCommand = () => `python -m pip install ${new URL("tilemax-source.zip", document.baseURI)}`;
export const howToInstall = () => say("get_command", { command: installCommand() });

/** Gives the page, and the players in it, the chosen colours. */
export function applyTheme(theme = document.documentElement.dataset.theme ?? "") {
  document.documentElement.dataset.theme = theme;
  const frames = [...document.querySelectorAll("iframe")];
  const players = frames.map((frame) => frame.contentDocument?.documentElement);
  for (const element of [document.documentElement, ...frames, ...players]) {
    for (const name of ["light", "dark"]) element?.classList.toggle(name, name === theme);
  }
}

/** Unless its top is well within the window already. @param {HTMLElement} element */
export function bringIntoView(element) {
  const { top, height } = element.getBoundingClientRect();
  if (height && (top < 0 || top > innerHeight / 2)) element.scrollIntoView({ block: "start" });
}
