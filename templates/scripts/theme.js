// A button that overrides the system's choice of light or dark.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const button = document.createElement("button");

function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
}

function labelButton() {
  button.textContent = isDark() ? "Light theme" : "Dark theme";
}

button.className = "plain-button theme";
button.addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  labelButton();
});
systemIsDark.addEventListener("change", labelButton);
labelButton();
document.querySelector("header")?.append(button);
