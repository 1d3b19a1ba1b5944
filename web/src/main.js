// The frame of the page: its two views, its language and its colours.
import { startCheckView } from "./check_view.js";
import { applyTheme, byId } from "./dom.js";
import { addressed } from "./links.js";
import { openLink, startSolveView } from "./solve_view.js";
import { isStored, save, saved } from "./storage.js";
import { applyLanguage, language } from "./words.js";

function showView() {
  const { view, query } = addressed();
  for (const name of ["check", "solve"]) {
    const isShown = (name === "solve") === (view === "solve");
    byId(`${name}-view`).hidden = !isShown;
    byId(`${name}-tab`).setAttribute("aria-current", isShown ? "page" : "false");
  }
  if (view === "solve") openLink(query);
}

byId("lang").addEventListener("click", () => {
  save({ lang: language() === "ko" ? "en" : "ko" });
  applyLanguage();
});
byId("theme").addEventListener("click", () => {
  const isDark = saved.theme ? saved.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  save({ theme: isDark ? "light" : "dark" });
  applyTheme(saved.theme);
});
addEventListener("hashchange", showView);
addEventListener("saved", () => (byId("not-stored").hidden = isStored()));

startCheckView();
startSolveView();
applyTheme(saved.theme);
applyLanguage();
showView();
