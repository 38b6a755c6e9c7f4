// The live panel, and through its Replay the engine's build for browsers against the native one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { PHONE, assertFitsAndIsAccessible, countVisible, onPage, press, printed, report, reportOf, textOf, textsOf } from "./harness.js";

const field = (key) => `.live [name="${key}"]`;
/** The sentence on which the panel comes to rest. */
async function atRest(page) {
  await page.waitForSelector(".live:has(.stop:disabled) .status:not(:empty)");
  return textOf(page, ".live .status");
}
async function outcome(page, action) {
  await page.$eval(".live .status", (status) => status.replaceChildren());
  await action();
  return atRest(page);
}
async function enter(page, selector, text) {
  await page.$eval(selector, (input) => (input.focus(), input.select()));
  await page.keyboard.type(`${text}\n`);
}
const setTo = (page, key, text) => outcome(page, () => enter(page, field(key), text));
const replay = (page) => outcome(page, () => press(page, ".live .replay"));
const meanShown = async (page) => parseFloat(await textOf(page, ".live .mean"));

const chain = reportOf("chain", 'study = { game = "guess", n = [100, 1000], strategies = ["bisect", "mcmc"] }');

test("the engine is built from the present sources", () => {
  assert(readFileSync(chain, "utf8").includes('id="live-engine"'), "it is stale: run templates/live/renew.sh");
});

const STUDIES = {
  guess: 'n = 300\nseed = [1, 2]\nstrategies = ["knuth", "bisect", { name = "minimax", tie = "random" }, "random", "blind", "mcmc", { name = "mcmc", label = "warm", beta = 1, sigma = "width/4" }, "tree", "learner"]',
  memory: 'n = 12\npaired = true\nstrategies = ["perfect", "blind", "clairvoyant", "forgetful"]',
  noisy: 'n = 50\nstrategies = ["bayes", "sample", "restart", "mcmc"]',
  culprit: 'n = 50\nstrategies = ["retry", "bayes"]',
  mastermind: 'n = 3\nstrategies = ["knuth", "expected", "entropy", "parts", "first", "optimal", "random", "mcmc"]',
  duel: 'n = 6\nstrategies = ["greedy", "optimal", "to-win", "blind"]',
};
for (const [game, keys] of Object.entries(STUDIES)) {
  test(`every cell of ${game} replays to the native histogram`, onPage(reportOf(game, `[[study]]\ngame = "${game}"\n${keys}`), async (page) => {
    const labels = await textsOf(page, `${field("from")} option`);
    assert(labels.length > 0);
    for (const label of labels) {
      await outcome(page, () => page.select(field("from"), label));
      assert.equal(await replay(page), "The histogram is identical to the published one.", label);
    }
  }));
}

test("a replay tells a histogram that differs", onPage(chain, async (page) => {
  await page.setContent(readFileSync(chain, "utf8").replaceAll('"digest":"', '"digest":"0'));
  assert.match(await replay(page), /differs/);
}));

test("a changed setting gives what its TOML gives natively, and its link leads back to it", onPage(chain, async (page) => {
  const published = await meanShown(page);
  await setTo(page, "beta", "1");
  assert.match(await setTo(page, "trials", "2000"), /^Done/);
  const mean = await meanShown(page);
  assert(mean > published);
  const native = reportOf("copied", await textOf(page, ".live .toml"));
  const [header, row] = readFileSync(join(dirname(native), "summary.csv"), "utf8").replaceAll(/"[^"]*"/g, "").split(/\r?\n/).map((line) => line.split(","));
  assert(Math.abs(row[header.indexOf("mean")] - mean) <= 0.05);
  assert.match(await textOf(page, ".live .link"), /^report\.html#/);
  const link = new URL(await textOf(page, ".live .link"), page.url()).href;
  await page.goto("about:blank");
  await page.goto(link);
  assert.match(await atRest(page), /^Done/);
  assert.equal(await meanShown(page), mean);
}));

test("a slider plays by keyboard, and a bad value leaves no number", onPage(chain, async (page) => {
  await page.focus('.live [type="range"][aria-label="beta"]');
  assert.match(await outcome(page, () => page.keyboard.press("ArrowLeft")), /^Done/);
  assert.match(await textOf(page, ".live .toml"), /beta = 7/);
  assert.match(await setTo(page, "beta", "-1"), /cannot be played.*beta/);
  assert.equal(await textOf(page, ".live .mean"), "–");
}));

test("a formula for n replays the cell nearest to its value", onPage(chain, async (page) => {
  await setTo(page, "n", "2^10");
  assert.match(await replay(page), /identical/);
  assert.equal(await page.$eval(field("n"), (input) => input.value), "1000");
}));

test("a bound and a share of wrong answers stay beside their mean", onPage(reportOf("capped", 'study = { game = "culprit", n = 500, max_tests = 20, strategies = ["retry"] }'), async (page) => {
  assert.match(await textOf(page, ".live .details"), /The answer was wrong/);
  assert.match(await setTo(page, "max_tests", "3"), /^Done: ≥ 3/);
}));

test("a long run shows numbers while it plays, and can be stopped", onPage(chain, async (page) => {
  await enter(page, field("trials"), "1000000000");
  await page.waitForSelector(".live .distribution svg");
  assert.equal(await outcome(page, () => press(page, ".live .stop")), "Stopped.");
  assert.match(await replay(page), /identical/);
}));

test("the chain's walk ends on its guess", onPage(chain, async (page) => {
  await page.click(".live .next");
  await page.waitForSelector(".live .path .trace");
  assert.match(await textOf(page, ".live .told"), /^Guess 1/);
  assert.equal(await textOf(page, ".live .next"), "Make guess 2");
}));

test("it speaks German, fits a phone and passes axe-core", onPage(report("live-de", { settings: '[report]\nlanguage = "de"' }), async (page) => {
  assert.match(await replay(page), /Histogramm/);
  await assertFitsAndIsAccessible(page);
}, PHONE));

test("paper has no controls", onPage(chain, async (page) => {
  assert((await countVisible(page, ".live button")) > 0);
  assert.doesNotMatch((await printed(page)).join(""), /Replay/);
}));
