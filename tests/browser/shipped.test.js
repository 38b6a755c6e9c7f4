// The shipped experiments have what a small one lacks: claims, heat maps, bars and long tables.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, assertFitsAndIsAccessible, assertLinksHaveTargets, countVisible, folder, guesslab, onPage, printed, reportOf, textOf, textsOf } from "./harness.js";

const experiments = fileURLToPath(new URL("../../experiments", import.meta.url));
/** SHIPPED may name a folder in which the next browser finds the same pages. */
const shipped = process.env.SHIPPED ?? folder;

/** In pixels, of any figure. */
const smallestText = (page) =>
  page.$$eval(".picture text", (texts) => {
    const shown = texts.filter((text) => text.closest(".picture").checkVisibility());
    const scaleOf = (picture) => picture.getBoundingClientRect().width / picture.viewBox.baseVal.width;
    return Math.min(...shown.map((text) => parseFloat(getComputedStyle(text).fontSize) * scaleOf(text.closest(".picture"))));
  });

for (const [name, isDark] of [["compare", false], ["articles", true], ["articles-de", false], ["luck-skill-memory", false], ["mcmc-tuning", true], ["unreliable", false], ["mastermind", true], ["duel", false], ["opponents", false]]) {
  const report = join(shipped, name, "report.html");
  if (!existsSync(report)) guesslab("run", join(experiments, `${name}.toml`), "--out", join(shipped, name), "--quiet");
  test(`${name} fits a phone and passes axe-core`, onPage(report, async (page) => {
    if (isDark) await page.click(".theme");
    assert.equal(await page.$(".claims button"), null);
    await assertFitsAndIsAccessible(page);
    await assertLinksHaveTargets(page);
    assert.equal(Math.round(await smallestText(page)), 13);
  }, PHONE));
}

guesslab("tune", join(experiments, "mcmc-tuning.toml"), "--out", "tuned", "--quiet");
guesslab("chain", "--n", "2000", "--after", "1200:higher,1203:lower", "--out", "tuned");
for (const name of ["tune", "chain"]) {
  test(`${name}.html fits a phone and passes axe-core`, onPage(join(folder, "tuned", `${name}.html`), async (page) => {
    await assertFitsAndIsAccessible(page);
    await assertLinksHaveTargets(page);
    assert([13, 14].includes(Math.round(await smallestText(page))));
  }, PHONE));
}

test("an article prints to its end, without its games and its source", onPage(join(shipped, "articles-de/report.html"), async (page) => {
  const paper = (await printed(page)).join("");
  assert.match(paper, /Abbildung 8[^]*Am Bildschirm lässt sich hier spielen[^]*Was bleibt[^]*guesslab run/);
  assert.doesNotMatch(paper, /Neu mischen|\[\[study]]/);
}));

test("a laptop's first screen has the answer and the main figure", onPage(join(shipped, "compare/report.html"), async (page) => {
  assert.match(await textOf(page, "#findings .answer"), /“knuth” and “bisect” are jointly best/);
  for (const selector of ["#findings", "#figure-attempts-means .picture"]) {
    assert(await page.$eval(selector, (element) => element.getBoundingClientRect().bottom <= innerHeight), selector);
  }
}, { width: 1280, height: 680 }));

test("the compare report stays under 1.5 MB", () => {
  // Its commands name the experiment as it was typed, which here is a long path.
  const page = readFileSync(join(shipped, "compare/report.html"), "utf8").replaceAll(experiments, "experiments");
  assert(Buffer.byteLength(page) < 1_500_000);
});

reportOf("worse", readFileSync(join(experiments, "compare.toml"), "utf8").replace(/^trials.*/m, "").replace('"bisect"', '{ name = "bisect", first = 1 }'));
assert.throws(() => guesslab("diff", join(experiments, "compare.baseline.json"), "worse", "--html", "gate.html"), { status: 1 });
const gate = join(folder, "gate.html");

test("the gate's page fits a phone and passes axe-core", onPage(gate, assertFitsAndIsAccessible, PHONE));

test("on a phone, the gate's verdict and each change are in view", onPage(gate, async (page) => {
  assert.equal(await textOf(page, "h1 .bad"), "✗ Failed");
  assert(await page.$eval("#table-cells td:nth-child(3)", (change) => change.getBoundingClientRect().right <= innerWidth));
}, PHONE));

test("the gate's page names a failed cell, and its table fits and sorts by value", onPage(gate, async (page) => {
  assert.match(await textOf(page, "#findings"), /“bisect” at n = [\d,]+ \(study “attempts”\) went from .* attempts, a change of .*%, and fails: higher mean/);
  assert(await page.$eval("#table-cells .scroller", (scroller) => scroller.scrollWidth <= scroller.clientWidth));
  await page.click("#table-cells th:nth-child(4) button");
  const shares = (await textsOf(page, "#table-cells td:nth-child(4)")).map(parseFloat).filter(Number.isFinite);
  assert(shares[0] < 10 && shares.at(-1) >= 10);
  assert.deepEqual(shares, [...shares].sort((a, b) => a - b));
}));

const standard = reportOf("standard", readFileSync(join(experiments, "articles.toml"), "utf8").replace(/^article =.*/m, ""));

test("every link has a target, and a claim's evidence unfolds", onPage(standard, async (page) => {
  await assertLinksHaveTargets(page);
  assert.equal((await textsOf(page, '#findings a[href^="#figure-"]')).length, 4);
  assert((await textsOf(page, 'nav a[href^="#figure-"]')).length >= 6);
  assert.equal(await countVisible(page, "#table-search-results td"), 0);
  await page.click('.evidence a[href="#table-search-results"]');
  await page.waitForSelector("#table-search-results details[open]");
  assert((await countVisible(page, "#table-search-results td")) > 0);
}));

const withAFailure = `[[study]]
game = "guess"
n = 100
paired = true
versus = "bisect"
strategies = ["bisect", "knuth", "random", { name = "external", label = "<b>absent</b>", command = ["./absent"] }]`;
writeFileSync(join(folder, "tournament.toml"), withAFailure);
assert.throws(() => guesslab("run", "tournament.toml", "--out", "tournament", "--allow-commands", "--keep-going", "--quiet"), { status: 2 });

test("a leaderboard has ties and reasons, fits a phone and passes axe-core", onPage(join(folder, "tournament/report.html"), async (page) => {
  assert.deepEqual(await textsOf(page, "#table-guess-leaderboard tbody tr > :first-child"), ["1", "1", "3", ""]);
  assert.match(await textOf(page, "#table-guess-leaderboard tbody tr:last-child > :nth-child(3)"), /disqualified/);
  assert.match(await textOf(page, "#table-guess-leaderboard"), /<b>absent<\/b>[^]*disqualified[^]*could not be started/);
  await assertFitsAndIsAccessible(page);
}, PHONE));
