// Tooltips and legend switches. Inside a picture only `data-state` is ever set, which downloads.js reads and strips.

import { probeAt, probeNext } from "./probe.js";
import { say } from "./words.js";

/** How far from a mark, in pixels, the pointer still picks it. */
const REACH = 24;
const TOOLTIP_GAP = 10;
/** Points this near each other are too hard to pick apart, so one tooltip has them all. */
const CROWD_PIXELS = 7;
const MOST_IN_A_CROWD = 4;
const PHONE = matchMedia("screen and (max-width: 40rem)");

/** @param {Element} picture */
function visibleMarks(picture) {
  return [...picture.querySelectorAll(".datum")].filter((mark) => !mark.closest('[data-state="off"]'));
}

/** @param {Element} mark */
function centreX(mark) {
  const box = mark.getBoundingClientRect();
  return box.left + box.width / 2;
}

/**
 * The last of the nearest marks, since that one is drawn on top.
 * @param {Element[]} marks
 * @param {(mark: Element) => number} distanceOf
 */
function nearest(marks, distanceOf, limit = Infinity) {
  let best;
  for (const mark of marks) {
    const distance = distanceOf(mark);
    if (distance <= limit) [best, limit] = [mark, distance];
  }
  return best;
}

/**
 * @param {Element} picture
 * @param {PointerEvent} pointer
 */
function markNear(picture, { clientX: x, clientY: y }) {
  const distanceOf = (/** @type {Element} */ mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const outside = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    // Where marks overlap, the nearer centre decides.
    return outside + Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y) / 1000;
  };
  return nearest(visibleMarks(picture), distanceOf, REACH);
}

/**
 * `mark`, and then the points of other series that lie on it.
 * @param {Element} mark
 */
function crowdAround(mark) {
  const picture = mark.closest(".picture");
  const series = mark.closest(".series");
  if (!picture || !series || mark.querySelector('[fill="currentColor"]')) return [mark];
  const centreY = (/** @type {Element} */ other) => other.getBoundingClientRect().top + other.getBoundingClientRect().height / 2;
  const isNear = (/** @type {Element} */ other) => Math.hypot(centreX(other) - centreX(mark), centreY(other) - centreY(mark)) < CROWD_PIXELS;
  const others = visibleMarks(picture).filter((other) => other.closest(".series") !== series && isNear(other));
  return [mark, ...others].slice(0, MOST_IN_A_CROWD);
}

/**
 * The mark level with `current` in the next or previous series, or row of a heat map.
 * @param {Element[]} marks
 * @param {Element} current
 * @param {number} step
 */
function markInOtherRow(marks, current, step) {
  const rowOf = (/** @type {Element} */ mark) => mark.closest(".series") ?? mark.querySelector("path")?.getBBox().y;
  const rows = [...new Set(marks.map(rowOf))];
  const row = rows[rows.indexOf(rowOf(current)) + step];
  const x = centreX(current);
  return nearest(marks.filter((mark) => rowOf(mark) === row), (mark) => Math.abs(centreX(mark) - x));
}

/** @type {Record<string, (marks: Element[], current: Element) => Element | undefined>} */
const KEY_MOVES = {
  ArrowLeft: (marks, current) => marks[marks.indexOf(current) - 1],
  ArrowRight: (marks, current) => marks[marks.indexOf(current) + 1],
  ArrowUp: (marks, current) => markInOtherRow(marks, current, -1),
  ArrowDown: (marks, current) => markInOtherRow(marks, current, 1),
  Home: (marks) => marks[0],
  End: (marks) => marks.at(-1),
};

class Tooltip {
  /** @type {Element | undefined} */
  mark;
  element = document.createElement("div");

  /** @param {Element} figure */
  constructor(figure) {
    this.figure = figure;
    this.element.className = "tooltip";
    this.element.setAttribute("role", "status");
    figure.prepend(this.element);
  }

  /** @param {Element[]} marks The first is pointed at. */
  show(marks) {
    const mark = marks[0];
    if (mark === this.mark) return;
    this.mark?.removeAttribute("data-state");
    this.mark = mark;
    mark?.setAttribute("data-state", "active");
    const entries = marks.map((each) => Object.assign(document.createElement("div"), { textContent: each.querySelector("title")?.textContent }));
    this.element.replaceChildren(...entries);
    this.place();
  }

  hide() {
    this.show([]);
  }

  /** Above the mark where the window has room, and never beyond the figure's sides. */
  place() {
    this.element.style.left = "0";
    if (!this.mark) return;
    const figure = this.figure.getBoundingClientRect();
    const mark = this.mark.getBoundingClientRect();
    const { width, height } = this.element.getBoundingClientRect();
    const left = centreX(this.mark) - figure.left - width / 2;
    const above = mark.top - TOOLTIP_GAP - height;
    this.element.style.left = `${Math.max(0, Math.min(left, figure.width - width))}px`;
    this.element.style.top = `${(above >= 0 ? above : mark.bottom + TOOLTIP_GAP) - figure.top}px`;
  }
}

/**
 * @param {SVGElement} picture
 * @param {Tooltip} tooltip
 */
function followPointer(picture, tooltip) {
  const grid = picture.querySelector(".grid");
  const pick = (/** @type {PointerEvent} */ event) => {
    const mark = grid instanceof SVGRectElement ? probeAt(grid, event) : markNear(picture, event);
    tooltip.show(mark ? crowdAround(mark) : []);
  };
  picture.addEventListener("pointermove", pick);
  picture.addEventListener("pointerdown", pick);
  picture.addEventListener("pointerleave", (event) => {
    // A finger leaves as soon as it lifts, before the tooltip has been read.
    if (event.pointerType !== "touch") tooltip.hide();
  });
  picture.addEventListener("pointercancel", () => tooltip.hide());
  picture.parentElement?.addEventListener("scroll", () => tooltip.place());
}

/**
 * @param {SVGElement} picture
 * @param {Tooltip} tooltip
 */
function followKeys(picture, tooltip) {
  const grid = picture.querySelector(".grid");
  if (!grid && !picture.querySelector(".datum")) return;
  const markAfter = (/** @type {string} */ key) => {
    if (grid instanceof SVGRectElement) return probeNext(grid, key);
    const marks = visibleMarks(picture);
    const current = marks.find((mark) => mark === tooltip.mark);
    return current ? (KEY_MOVES[key]?.(marks, current) ?? current) : marks[0];
  };
  // The picture takes over as the one tab stop of its scrolling panel.
  picture.parentElement?.removeAttribute("tabindex");
  picture.tabIndex = 0;
  picture.setAttribute("aria-description", say("script-arrow-keys"));
  picture.addEventListener("focus", () => {
    const first = picture.matches(":focus-visible") && markAfter("Home");
    if (first) tooltip.show([first]);
  });
  picture.addEventListener("blur", () => {
    if (tooltip.mark && picture.contains(tooltip.mark)) tooltip.hide();
  });
  picture.addEventListener("keydown", (event) => {
    if (!KEY_MOVES[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = markAfter(event.key);
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
    tooltip.show(next ? [next] : []);
  });
}

/** @param {Element} figure */
function showChosenSeries(figure) {
  for (const entry of figure.querySelectorAll(".legend li")) {
    const isOff = entry.querySelector('[aria-pressed="false"]');
    for (const series of figure.querySelectorAll(`.picture .series[data-series="${entry.getAttribute("data-series")}"]`)) {
      if (isOff) series.setAttribute("data-state", "off");
      else series.removeAttribute("data-state");
    }
  }
}

/**
 * @param {Element} figure
 * @param {Element} entry
 */
function makeSwitch(figure, entry) {
  const button = document.createElement("button");
  button.title = say("script-series-switch");
  button.setAttribute("aria-pressed", "true");
  button.append(...entry.childNodes);
  entry.append(button);
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") === "false"));
    showChosenSeries(figure);
  });
}

/**
 * @param {ParentNode} panels
 * @param {Tooltip} tooltip
 */
function follow(panels, tooltip) {
  for (const picture of panels.querySelectorAll("svg.picture")) {
    if (!(picture instanceof SVGElement)) continue;
    followPointer(picture, tooltip);
    followKeys(picture, tooltip);
  }
}

/**
 * The styles show it in place of the wide one. Until a phone needs it, it stays out of the document.
 * @param {Element} figure
 * @param {Tooltip} tooltip
 */
function addNarrowPicture(figure, tooltip) {
  const template = figure.querySelector("template");
  if (!template || !PHONE.matches) return;
  const narrow = document.importNode(template.content, true);
  follow(narrow, tooltip);
  template.replaceWith(narrow);
  showChosenSeries(figure);
}

for (const figure of document.querySelectorAll(".figure")) {
  const tooltip = new Tooltip(figure);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") tooltip.hide();
  });
  addEventListener("resize", () => tooltip.place());
  follow(figure, tooltip);
  for (const entry of figure.querySelectorAll(".legend li")) makeSwitch(figure, entry);
  addNarrowPicture(figure, tooltip);
  PHONE.addEventListener("change", () => {
    tooltip.hide();
    addNarrowPicture(figure, tooltip);
  });
}
