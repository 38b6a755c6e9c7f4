import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE, assertFitsAndIsAccessible, countVisible, download, enter, fill, leaveAndComeBack, onPage, press, report, solve, textOf, textsOf, think,
} from "./harness.js";

const plain = report("plain");
const numbersIn = async (page, selector) => (await textOf(page, selector)).replaceAll(",", "").match(/\d+/g);
const prompt = (page) => textOf(page, "#guess-prompt");

test("the calculator agrees with solve, and says which range it has solved", onPage(plain, async (page) => {
  // A multiplicative hash gives fixed, irregular sizes of every magnitude.
  const scattered = [7n, 19n, 33n, 54n, 63n].map((bits) => ((bits * 0x9e3779b97f4a7c15n) % 2n ** bits) + 1n);
  for (const n of [1n, 2n, 100n, 2n ** 63n - 1n, ...scattered]) {
    const { first, worst, mean } = solve("guess", "--n", n);
    await enter(page, "#guess-to", n.toLocaleString("en"));
    assert.deepEqual(await numbersIn(page, "#guess-first"), [...new Set(first.map(String))]);
    assert.equal(Number(await textOf(page, "#guess-worst")), worst);
    assert(Math.abs(Number(await textOf(page, "#guess-mean")) - mean) < 1e-4);
  }
  await fill(page, "#guess-from", 501);
  await enter(page, "#guess-to", 1000);
  assert.deepEqual(await numbersIn(page, "#guess-first"), solve("guess", "--n", 1000, "--after", "500:higher").first.map(String));
  await enter(page, "#guess-to", "2.5");
  assert.match(await textOf(page, "#guess-range-problem"), /not a whole number/);
  assert.equal(await textOf(page, "#guess-solved-range"), "For the numbers from 501 to 1,000:");
}));

test("a double click answers one question, and Undo takes it back", onPage(plain, async (page) => {
  await page.click("#guess-lower", { count: 2 });
  assert.equal(await prompt(page), "Is it 25?");
  await press(page, "#guess-undo");
  assert.equal(await prompt(page), "Is it 50?");
  // Undo and "Start again" then move up under the pointer.
  await press(page, "#guess-correct", { count: 2 });
  assert.equal(await prompt(page), "Your number is 50, found in 1 attempt.");
}));

test("a contradiction names the earlier answer", onPage(plain, async (page) => {
  await enter(page, "#guess-to", 7);
  for (const answer of ["higher", "lower", "lower"]) await press(page, `#guess-${answer}`);
  assert.equal(await textOf(page, "#guess-move-problem"), "It cannot be lower than 5. Answer 1 said that it is higher than 4.");
  await press(page, "#guess-undo");
  for (const answer of ["higher", "higher"]) await press(page, `#guess-${answer}`);
  assert.equal(await textOf(page, "#guess-move-problem"), "It cannot be higher than 7. The range is from 1 to 7.");
}));

test("one click leads back to the contradicted answer, and quick undos all count", onPage(plain, async (page) => {
  for (const answer of ["higher", "lower", "lower", "lower", "lower", "lower"]) await press(page, `#guess-${answer}`);
  assert.equal(await textOf(page, "#guess-back"), "Back to answer 1");
  await press(page, "#guess-back");
  assert.equal(await prompt(page), "Is it 50?");
  for (const answer of ["lower", "lower", "lower"]) await press(page, `#guess-${answer}`);
  await press(page, "#guess-undo", { count: 2 });
  assert.equal(await prompt(page), "Is it 25?");
}));

test("the adversary names the costly move, and a second Enter leaves that standing", onPage(plain, async (page) => {
  await enter(page, "#guess-to", 7);
  await page.click("#guess-mode-adversary");
  for (const guess of [4, 2]) await enter(page, "#guess-number", guess);
  assert.match(await textOf(page, "#guess-move-problem"), /^2 is ruled out. Answer 1 said that it is higher than 4./);
  for (const guess of [5, 6, 7]) await enter(page, "#guess-number", guess);
  await think();
  await page.keyboard.press("Enter");
  assert.equal(await prompt(page), "Correct, in 4 attempts. Perfect play needs 3: move 2 cost you one.");
}));

test("the tree fits a phone, and follows a guess that leaves it", onPage(plain, async (page) => {
  await enter(page, "#guess-to", 31);
  assert.equal((await textsOf(page, "#guess-tree text")).length, 31);
  assert(await page.$eval("#guess-tree", (tree) => tree.scrollWidth <= tree.clientWidth));
  await page.click("#guess-mode-adversary");
  await enter(page, "#guess-number", 16);
  assert.deepEqual([await textsOf(page, "#guess-tree g.next"), (await textsOf(page, "#guess-tree g.out")).length], [["24"], 15]);
  await enter(page, "#guess-number", 27);
  const left = (await textsOf(page, "#guess-tree text")).map(Number).sort((a, b) => a - b);
  assert.deepEqual(left, [17, 18, 19, 20, 21, 22, 23, 24, 25, 26]);
}, PHONE));

for (const [name, come] of [["Back", leaveAndComeBack], ["a reload", (page) => page.reload()]]) {
  test(`after ${name} the controls agree with the games`, onPage(plain, async (page) => {
    await enter(page, "#guess-to", 15);
    await page.click("#guess-mode-adversary");
    await page.select("#memory-pairs", "3");
    await come(page);
    await think();
    const valueOf = (selector) => page.$eval(selector, (control) => control.value);
    assert.equal(await page.$eval("#guess-mode-adversary", (radio) => radio.checked), (await countVisible(page, "#guess-attempt")) === 1);
    assert.equal(await valueOf("#guess-to"), (await numbersIn(page, "#guess-solved-range"))[1]);
    assert.equal(2 * (await valueOf("#memory-pairs")), await countVisible(page, ".card"));
  }));
}

const card = (number) => `.card:nth-child(${number + 1})`;
const TURNERS = {
  mouse: (page, number) => page.click(card(number)),
  touch: (page, number) => page.tap(card(number)),
  async keyboard(page, number) {
    await page.focus('.card[tabindex="0"]');
    const steps = number + 1 - (await page.evaluate(() => Number(document.activeElement.dataset.number)));
    for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(steps > 0 ? "ArrowRight" : "ArrowLeft");
    await page.keyboard.press("Enter");
  },
};

async function dealPairsSideBySide(page, pairs) {
  await page.evaluate(() => void (Math.random = () => 0));
  await page.select("#memory-pairs", String(pairs));
}

for (const [device, turn] of Object.entries(TURNERS)) {
  test(`a game of Memory by ${device}`, onPage(plain, async (page) => {
    await dealPairsSideBySide(page, 3);
    assert.doesNotMatch(await page.$eval("#memory-board", (board) => board.innerHTML), /svg|solid|hollow|dotted/);
    // Bad luck; a seen partner missed; a seen card turned second; then the pairs.
    for (const number of [0, 2, 1, 4, 0, 1, 4, 2, 3, 2, 4, 5]) await turn(page, number);
    assert.equal(await textOf(page, "#memory-avoidable"), "2 were slips of memory, 0 were mistakes of tactics, and 1 was bad luck.");
    assert.match(await textOf(page, "#memory-mismatches"), /Bad luck.*the partner, card 1\..*seen card 3 before/);
  }, { width: 800, height: 800, hasTouch: device === "touch" }));
}

test("beginning with a known card is a mistake of tactics", onPage(plain, async (page) => {
  await dealPairsSideBySide(page, 4);
  for (const number of [0, 2, 0, 4, 0, 6, 0, 3, 0, 1, 2, 3, 4, 5, 6, 7]) await page.click(card(number));
  assert.match(await textOf(page, "#memory-played-verdict"), /at least 1 of yours could have been avoided/);
  assert.equal(await textOf(page, "#memory-avoidable"), "0 were slips of memory, 3 were mistakes of tactics, and 1 was bad luck.");
}));

test("a double click on the second card starts no new turn", onPage(plain, async (page) => {
  await dealPairsSideBySide(page, 3);
  await page.click(card(0));
  await page.click(card(2), { count: 2 });
  assert.equal(await countVisible(page, ".card.missed"), 2);
  await press(page, card(2));
  assert.equal(await countVisible(page, ".card.up"), 1);
}));

test("a typed score agrees with solve, and an impossible one is refused", onPage(plain, async (page) => {
  for (const score of [4, 5, 6, 23]) {
    const solved = solve("memory", "--n", 8, "--mismatches", score);
    await enter(page, "#memory-typed-score", score);
    const summary = await textOf(page, "#memory-typed-verdict .summary");
    const expected = solved.avoidable_at_least ? `at least ${solved.avoidable_at_least} ` : `${(100 * solved.p_perfect_as_bad).toFixed(1)}%`;
    assert(summary.includes(expected) && summary.includes(solved.mean.toFixed(2)), summary);
  }
  for (const [pairs, score, problem] of [[8, -1, /mismatches as/], [8, 2.5, /mismatches as/], [8, "", /mismatches as/], [0, 1, /pairs as/], [1, 1, /one pair/]]) {
    await fill(page, "#memory-typed-pairs", pairs);
    await enter(page, "#memory-typed-score", score);
    assert.match(await textOf(page, "#memory-problem"), problem);
    assert.equal(await textOf(page, "#memory-typed-verdict"), "");
  }
}));

const german = report("german", { settings: 'report = { language = "de" }' });

test("both games and the downloads are in German", onPage(german, async (page) => {
  await enter(page, "#guess-to", "1.000");
  assert.deepEqual([await textOf(page, "#guess-solved-range"), await textOf(page, "#guess-mean")], ["Für die Zahlen von 1 bis 1.000:", "8,987"]);
  await page.click("#guess-correct");
  assert.equal(await prompt(page), "Ihre Zahl ist 500, gefunden in einem Versuch.");
  await dealPairsSideBySide(page, 3);
  for (const number of [0, 2, 0, 4, 1, 0, 2, 3, 4, 5]) await page.click(card(number));
  assert.match(await textOf(page, "#memory-review"), /2 Fehlgriffe bei 3 Paaren.*im Mittel auf 1,33.*in 40,0\s% der Spiele.*Taktische Fehler: 1/s);
  const csv = String((await download(page, '#figure-attempts-means [aria-label^="CSV herunterladen"]')).bytes);
  assert.match(csv, /^\uFEFFpanel;series;kind;x;y;low;high;.*;halving;exact;16;3,375;3,375;3,375;n;Versuche/s);
  await assertFitsAndIsAccessible(page);
}, PHONE));
