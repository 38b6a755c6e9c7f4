// Makes real reports with the program named by GUESSLAB, and opens them in the system's Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
const executablePath = ["chromium", "chromium-browser"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)))
  .find(existsSync);
assert(executablePath, "Chromium must be on PATH");
assert(process.env.GUESSLAB, "GUESSLAB must be the absolute path of the program");

export const folder = mkdtempSync(join(tmpdir(), "guesslab-browser-"));
const args = [...FLAGS, "--no-first-run"];
const browser = await chromium.launch({ executablePath, args, chromiumSandbox: process.getuid() !== 0 });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const guesslab = (...words) => execFileSync(process.env.GUESSLAB, words.map(String), { cwd: folder, encoding: "utf8" });
export const solve = (...words) => JSON.parse(guesslab("solve", ...words, "--json"));

/** Runs a small experiment with both games, and returns the path of its report. */
export function report(name, { settings = "", label = "halving" } = {}) {
  const studies = `
    [[study]]
    id = "attempts"
    game = "guess"
    n = [4, 16, 128]
    strategies = [{ name = "bisect", label = ${JSON.stringify(label)} }, "random"]
    [[study]]
    id = "memory"
    game = "memory"
    n = [2, 4, 8]
    strategies = ["perfect"]`;
  writeFileSync(join(folder, `${name}.toml`), `trials = 100\n${settings}\n${studies}`);
  guesslab("run", `${name}.toml`, "--out", name, "--quiet");
  return join(folder, name, "report.html");
}

/** A test that drives `file`, and also fails on any console error or request. */
export const onPage = (file, options, drive) => async () => {
  const page = await browser.newPage(options);
  const url = pathToFileURL(file).href;
  const faults = [];
  page.setDefaultTimeout(10_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  await page.goto(url);
  await drive(page);
  await page.close();
  assert.deepEqual(faults, []);
};

export async function enter(page, selector, text) {
  await page.fill(selector, String(text));
  await page.press(selector, "Enter");
}

export async function assertFitsAndIsAccessible(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}
