// What the playable parts share.

import { say } from "../scripts/words.js";

/** A second press this soon is part of a double click, and its effect would never have been seen. */
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 10;

/**
 * @param {string} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svgElement(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** What is wrong with something that the reader has typed. */
export class InputProblem extends Error {
  /**
   * @param {HTMLInputElement} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * Runs `action`, and shows any InputProblem in `message`.
 * @param {HTMLElement} message
 * @param {() => void} action
 */
export function reportingProblems(message, action) {
  for (const field of document.querySelectorAll(`[aria-describedby="${message.id}"]`)) field.removeAttribute("aria-invalid");
  message.textContent = "";
  try {
    action();
  } catch (error) {
    if (!(error instanceof InputProblem)) throw error;
    error.field.setAttribute("aria-invalid", "true");
    message.textContent = error.message;
  }
}

/**
 * @param {HTMLElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {HTMLElement} widget */
function ignoreDoubleClicks(widget) {
  /** @type {{click: MouseEvent, button: Element} | undefined} */
  let last;
  const check = (/** @type {MouseEvent} */ click) => {
    const button = click.target instanceof Element ? click.target.closest("button") : null;
    if (!button || button.form) return;
    // A reader who takes back several moves clicks as fast as this on purpose.
    if (button.hasAttribute("data-repeats") && button === last?.button) return;
    // Browsers count the clicks of a mouse, but not those of a finger or a key.
    if (last && (click.detail === 2 || click.timeStamp - last.click.timeStamp < DOUBLE_CLICK_MS)) {
      // The first click may have moved another button under the pointer. A key press has no place.
      const distance = Math.hypot(click.pageX - last.click.pageX, click.pageY - last.click.pageY);
      if (button === last.button || (click.detail > 0 && distance < DOUBLE_CLICK_PIXELS)) return click.stopPropagation();
    }
    last = { click, button };
  };
  widget.addEventListener("click", check, { capture: true });
}

/**
 * Fills in its fixed words and shows it. Gives the data that the program has embedded for it.
 * @param {HTMLElement} widget
 */
export function openWidget(widget) {
  for (const place of widget.querySelectorAll("[data-say]")) place.prepend(say(place.getAttribute("data-say") ?? ""));
  for (const place of widget.querySelectorAll("[data-label]")) place.setAttribute("aria-label", say(place.getAttribute("data-label") ?? ""));
  ignoreDoubleClicks(widget);
  widget.hidden = false;
  return JSON.parse(widget.parentElement?.querySelector(".widget-data")?.textContent ?? "");
}
