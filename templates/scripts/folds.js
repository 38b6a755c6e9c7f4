// Unfolds what a link points at, and everything for printing.

function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  const folds = [target.closest("details"), target.matches(".table") ? target.querySelector("details") : null];
  for (const fold of folds) {
    if (!fold || fold.open) continue;
    fold.open = true;
    target.scrollIntoView();
  }
}

addEventListener("hashchange", unfoldTarget);
unfoldTarget();

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  const setOpen = (/** @type {boolean} */ isOpen) => folded.forEach((details) => (details.open = isOpen));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
