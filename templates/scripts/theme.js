// A button that overrides the system's choice of light or dark.

import { say } from "./words.js";

const THEME_KEY = "guesslab-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const themeButton = document.createElement("button");

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A sandboxed page has none, and only forgets its theme.
  }
}

function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
}

function labelThemeButton() {
  themeButton.textContent = say("script-theme", { dark: isDark() });
}

withStorage((storage) => {
  const chosen = storage.getItem(THEME_KEY);
  if (chosen) root.dataset.theme = chosen;
});
themeButton.className = "plain-button theme";
themeButton.addEventListener("click", () => {
  const theme = isDark() ? "light" : "dark";
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(THEME_KEY, theme));
  labelThemeButton();
});
systemIsDark.addEventListener("change", labelThemeButton);
labelThemeButton();
document.querySelector("header")?.append(themeButton);
