// Makes real reports with the program named by GUESSLAB, and opens them in the system's Chromium or Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

export const isFirefox = process.env.TEST_BROWSER === "firefox";
export const PHONE = { width: 375, height: 700 };
const DESKTOP = { width: 1280, height: 800 };
/** In the name of a page on which something is blocked on purpose. */
export const RESTRICTED = "restricted";
/** Longer than the page or the browser takes two clicks for a double click. */
const THINKING_MS = 700;

function onPath(...names) {
  const places = process.env.PATH.split(delimiter);
  const path = names.flatMap((name) => places.map((place) => join(place, name))).find(existsSync);
  assert(path, `${names[0]} must be on PATH`);
  return path;
}

function launch() {
  if (isFirefox) {
    // Overlay scrollbars, as on a phone.
    return puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox"), extraPrefsFirefox: { "ui.useOverlayScrollbars": 1 } });
  }
  const args = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: onPath("chromium", "chromium-browser"), args });
}

assert(process.env.GUESSLAB, "GUESSLAB must be the absolute path of the program");
export const folder = mkdtempSync(join(tmpdir(), "guesslab-browser-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const guesslab = (...words) => execFileSync(process.env.GUESSLAB, words.map(String), { cwd: folder, encoding: "utf8" });
export const solve = (...words) => JSON.parse(guesslab("solve", ...words, "--json"));

/** Runs an experiment, and returns the path of its report. */
export function reportOf(name, experiment) {
  writeFileSync(join(folder, `${name}.toml`), `trials = 100\n${experiment}`);
  guesslab("run", `${name}.toml`, "--out", name, "--quiet");
  return join(folder, name, "report.html");
}

/** Of a small experiment with both games. */
export function report(name, { settings = "", label = "halving" } = {}) {
  return reportOf(name, `${settings}
    [[study]]
    id = "attempts"
    game = "guess"
    n = [4, 16, 128]
    strategies = [{ name = "bisect", label = ${JSON.stringify(label)} }, "random"]
    [[study]]
    id = "memory"
    game = "memory"
    n = [2, 4, 8]
    strategies = ["perfect"]`);
}

/** A test that drives `file`, and also fails on any error or request. */
export const onPage = (file, drive, viewport = DESKTOP) => async () => {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(https?|wss?):/.test(request.url()) && faults.push(request.url()));
  await page.setViewport(viewport);
  await page.goto(pathToFileURL(file).href);
  try {
    await drive(page);
  } finally {
    await context.close();
  }
  const isExpected = (fault) => file.includes(RESTRICTED) && /Content.Security.Policy/.test(fault);
  assert.deepEqual(faults.filter((fault) => !isExpected(fault)), []);
};

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const textsOf = (page, selector) => page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
export const countVisible = (page, selector) =>
  page.$$eval(selector, (elements) => elements.filter((element) => element.checkVisibility({ visibilityProperty: true })).length);
export const unfold = (page) => page.$$eval("details", (folds) => folds.forEach((fold) => (fold.open = true)));
export const think = () => sleep(THINKING_MS);

/** A click that is no part of a double click. */
export async function press(page, selector, options) {
  await think();
  await page.click(selector, options);
}

export async function fill(page, selector, text) {
  await page.$eval(selector, (field, value) => void (field.value = value), String(text));
}

export async function enter(page, selector, text) {
  await fill(page, selector, text);
  await page.focus(selector);
  await page.keyboard.press("Enter");
}

/** Goes to another page and back. The browser may restore the page as it was, or load it again. */
export async function leaveAndComeBack(page) {
  const other = join(folder, "other.html");
  writeFileSync(other, '<!doctype html><script>onload = () => setTimeout(() => history.back(), 200)</script>');
  await page.evaluate((url) => {
    addEventListener("pageshow", () => void (window.hasLeft = false));
    window.hasLeft = true;
    setTimeout(() => void (location.href = url));
  }, pathToFileURL(other).href);
  const isBack = () => !window.hasLeft && document.readyState === "complete" && Boolean(document.querySelector("main"));
  for (let tries = 0; tries < 100; tries++) {
    await think();
    if (await page.evaluate(isBack).catch(() => false)) return;
  }
  assert.fail("the page did not come back");
}

/** The name and the bytes of the file that a button saves. */
export async function download(page, button) {
  await page.evaluate(() => {
    let blob;
    URL.createObjectURL = (given) => String((blob = given));
    window.saved = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, [...new Uint8Array(await blob.arrayBuffer())]]);
      };
    });
  });
  await page.click(button);
  const [name, bytes] = await page.evaluate(() => window.saved);
  return { name, bytes: Buffer.from(bytes) };
}

/** The text of each sheet of A4. */
export async function printed(page) {
  const pdf = await page.pdf({ format: "A4" });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input: pdf, encoding: "utf8" }).split("\f");
}

export async function assertFitsAndIsAccessible(page) {
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
  await page.evaluate(`${axe.source}; undefined`);
  const grave = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  assert.deepEqual(grave, []);
}

export async function assertLinksHaveTargets(page) {
  const anchors = await page.$$eval('a[href^="#"]', (links) => links.map((link) => decodeURIComponent(link.hash.slice(1))));
  const ids = await page.$$eval("[id]", (elements) => elements.map((element) => element.id));
  assert.deepEqual(anchors.filter((anchor) => !ids.includes(anchor)), []);
  assert.deepEqual(ids, [...new Set(ids)]);
}
