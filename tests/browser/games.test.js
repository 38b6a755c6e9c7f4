import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, onPage, report, solve } from "./harness.js";

const plain = report("plain");
const numbersIn = async (page, selector) => (await page.textContent(selector)).replaceAll(",", "").match(/\d+/g);

test("the calculator agrees with solve", onPage(plain, {}, async (page) => {
  // A multiplicative hash gives fixed, irregular sizes of every magnitude.
  const scattered = [7n, 19n, 33n, 54n, 63n].map((bits) => ((bits * 0x9e3779b97f4a7c15n) % 2n ** bits) + 1n);
  for (const n of [1n, 2n, 100n, 2n ** 63n - 1n, ...scattered]) {
    const { first, worst, mean } = solve("guess", "--n", n);
    await enter(page, "#guess-to", n.toLocaleString("en"));
    assert.deepEqual(await numbersIn(page, "#guess-first"), [...new Set(first.map(String))]);
    assert.equal(Number(await page.textContent("#guess-worst")), worst);
    assert(Math.abs(Number(await page.textContent("#guess-mean")) - mean) < 1e-4);
  }
  await enter(page, "#guess-to", 1000);
  await page.click("#guess-lower");
  assert.equal(await page.textContent("#guess-prompt"), "Is it 250?");
  await page.fill("#guess-from", "501");
  await enter(page, "#guess-to", 1000);
  assert.deepEqual(await numbersIn(page, "#guess-first"), solve("guess", "--n", 1000, "--after", "500:higher").first.map(String));
  await enter(page, "#guess-to", "2.5");
  assert.match(await page.textContent("#guess-range-problem"), /not a whole number/);
}));

test("the adversary names the costly move", onPage(plain, {}, async (page) => {
  await enter(page, "#guess-to", 7);
  assert.equal(await page.locator("#guess-tree text").count(), 7);
  await page.check("#guess-mode-adversary");
  for (const guess of [4, 5, 6, 7]) await enter(page, "#guess-number", guess);
  assert.equal(await page.textContent("#guess-prompt"), "Correct, in 4 attempts. Perfect play needs 3: move 2 cost you one.");
}));

const TURNERS = {
  mouse: (page, card) => page.locator(".card").nth(card).click(),
  touch: (page, card) => page.locator(".card").nth(card).tap(),
  async keyboard(page, card) {
    const current = page.locator('.card[tabindex="0"]');
    await current.focus();
    const steps = card + 1 - Number(await current.getAttribute("data-number"));
    for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(steps > 0 ? "ArrowRight" : "ArrowLeft");
    await page.keyboard.press("Enter");
  },
};

for (const [device, turn] of Object.entries(TURNERS)) {
  test(`a game of Memory by ${device}`, onPage(plain, { hasTouch: device === "touch" }, async (page) => {
    // Each card then goes to the front, which deals the pairs side by side.
    await page.evaluate(() => void (Math.random = () => 0));
    await page.selectOption("#memory-pairs", "3");
    assert.doesNotMatch(await page.innerHTML("#memory-board"), /svg|solid|hollow|dotted/);
    // Bad luck; a seen partner missed; a seen card turned second; then the pairs.
    for (const card of [0, 2, 1, 4, 0, 1, 4, 2, 2, 3, 4, 5]) await turn(page, card);
    assert.equal(await page.textContent("#memory-avoidable"), "2 of your 3 mismatches were avoidable.");
    assert.match(await page.textContent("#memory-mismatches"), /Bad luck.*the partner, card 1\..*seen card 3 before/);
  }));
}

test("a typed score agrees with solve", onPage(plain, {}, async (page) => {
  for (const score of [4, 5, 6, 23]) {
    const solved = solve("memory", "--n", 8, "--mismatches", score);
    await enter(page, "#memory-typed-score", `8 pairs, ${score} mismatches`);
    const summary = await page.textContent("#memory-typed-verdict .summary");
    const expected = solved.avoidable_at_least ? `at least ${solved.avoidable_at_least} ` : `${(100 * solved.p_perfect_as_bad).toFixed(1)}%`;
    assert(summary.includes(expected) && summary.includes(solved.mean.toFixed(2)), summary);
  }
}));
