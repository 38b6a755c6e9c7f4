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

test("a share of wrong answers is that of the games, before and after their replay", onPage(reportOf("wrong", 'study = { game = "culprit", n = 500, strategies = ["retry"] }'), async (page) => {
  const wrong = async () => (await textOf(page, ".live .details")).match(/The answer was wrong.*/)[0];
  const published = await wrong();
  await replay(page);
  assert.equal(await wrong(), published);
  assert.match(await textOf(page, ".live .against"), /retry: \d+% wrong/);
}));

test("a setting that is stopped before its first numbers shows none", onPage(chain, async (page) => {
  await enter(page, field("n_iter"), "1000000000000");
  assert.equal(await outcome(page, () => press(page, ".live .stop")), "Stopped.");
  assert.equal(await textOf(page, ".live .mean"), "–");
}));

test("a setting that is too dear says so, and the panel recovers", onPage(chain, async (page) => {
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (action, ms) => setTimeout(action, Math.min(ms, 3000));
  });
  assert.match(await setTo(page, "n_iter", "1000000000000"), /too dear/);
  assert.match(await setTo(page, "n_iter", " "), /^Done/);
  assert.match(await setTo(page, "secret", "equilibrium"), /cannot solve the equilibrium/);
  assert(!(await textsOf(page, `${field("strategy")} option`)).includes("equilibrium"));
}));

test("a curve names the sizes that it leaves out, and marks its lower bounds", onPage(chain, async (page) => {
  const curve = () => outcome(page, () => press(page, ".live .curve"));
  assert.equal(await curve(), "Your curve has 2 sizes.");
  assert.equal(await countVisible(page, ".live circle.is-bound"), 0);
  await setTo(page, "max_attempts", "8");
  await setTo(page, "secret", "500");
  assert.equal(await curve(), "Your curve has 1 size. The setting cannot be played at n = 100.");
  assert.equal(await countVisible(page, ".live circle.own.is-bound"), 1);
}));

test("a slider follows a decimal comma and a formula", onPage(reportOf("comma", 'study = { game = "guess", n = 1000, strategies = ["mcmc"] }\nreport = { language = "de" }'), async (page) => {
  for (const [key, typed, next] of [["beta", "2,0", "1,5"], ["n", "2^12", "4000"], ["trials", "1.000", "700"]]) {
    await setTo(page, key, typed);
    await page.focus(`.live [type="range"][aria-label="${key}"]`);
    await outcome(page, () => page.keyboard.press("ArrowLeft"));
    assert.equal(await page.$eval(field(key), (input) => input.value), next);
  }
}));

test("it plays in a sandboxed frame, as a notebook shows it", onPage(chain, async (page) => {
  await page.goto("about:blank");
  await page.evaluate((srcdoc) => {
    const frame = Object.assign(document.createElement("iframe"), { srcdoc, width: 900, height: 700 });
    frame.setAttribute("sandbox", "allow-scripts allow-downloads");
    document.body.append(frame);
  }, readFileSync(chain, "utf8"));
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await atRest(frame);
  assert.match(await outcome(frame, () => frame.$eval(".live .replay", (button) => button.click())), /identical/);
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
