// The page's labels. They come from tilemax/messages/site.py, through the HTML.
import { saved } from "./storage.js";

/** @type {Record<string, [string, string]>} */
const labels = JSON.parse(document.getElementById("labels")?.textContent ?? "");
const prefersKorean = navigator.language.toLowerCase().startsWith("ko");

export const language = () => saved.lang || (prefersKorean ? "ko" : "en");

/** @param {string} name @param {Record<string, unknown>} values */
export function say(name, values = {}) {
  return labels[name][language() === "ko" ? 1 : 0].replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
}

export function applyLanguage() {
  document.documentElement.lang = language();
  document.title = `tilemax: ${say("tagline")}`;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.getAttribute("data-label") ?? ""));
  }
  dispatchEvent(new Event("language"));
}
