import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE, RESTRICTED, assertFitsAndIsAccessible, countVisible, download, enter, fill, folder, isFirefox, onPage, printed, report, reportOf, solve, textOf, textsOf, unfold,
} from "./harness.js";

const plain = report("plain");
const MEANS = "#figure-attempts-means";
const RESULTS = "#table-attempts-results";
const button = (exhibit, format) => `${exhibit} [aria-label^="Download ${format}"]`;
const written = (path) => readFileSync(join(folder, "plain", path), "utf8");
const isWhite = (page) => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor === "rgb(255, 255, 255)");

/** A copy of the plain report under a stricter policy, as a CI server shows it. */
function restricted(name, policy) {
  const path = join(folder, `${RESTRICTED}-${name}.html`);
  writeFileSync(path, written("report.html").replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`));
  return path;
}

async function pointAt(page, selector, across = 0.5, down = 0.5) {
  const box = await page.$eval(selector, (element) => {
    element.scrollIntoView({ block: "center" });
    return element.getBoundingClientRect().toJSON();
  });
  await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
}

test("tooltips follow pointer and keys, and the legend hides a series", onPage(plain, async (page) => {
  const marks = await textsOf(page, `${MEANS} .datum`);
  await pointAt(page, `${MEANS} .series[data-series="1"] .datum:last-child`);
  assert.equal(await textOf(page, `${MEANS} .tooltip`), marks.at(-1));
  await page.$eval(`${MEANS} .picture`, (picture) => picture.focus());
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await textOf(page, `${MEANS} .tooltip`), marks[1]);
  await page.click(`${MEANS} .legend button`);
  assert.equal(await countVisible(page, `${MEANS} .datum`), marks.length / 2);
}));

const crowded = reportOf("crowded", `
  [[study]]
  id = "twins"
  game = "guess"
  paired = true
  n = [8, 64]
  strategies = ["bisect", "knuth"]
  [[study]]
  id = "huge"
  game = "guess"
  n = ["2^62", "2^62-2", "2^62-1"]
  strategies = ["bisect", "random", "minimax"]
  [[study]]
  id = "memory"
  game = "memory"
  n = { from = 1, to = 100 }
  extras = ["known-cards"]
  strategies = ["perfect"]`);

test("points that lie on each other share a tooltip", onPage(crowded, async (page) => {
  await pointAt(page, "#figure-twins-means .datum");
  const entries = await textsOf(page, "#figure-twins-means .tooltip div");
  assert.deepEqual(entries.map((entry) => entry.split("\n")[0]).sort(), ["bisect", "knuth"]);
}));

test("the map of F(n,m) has its values on hover", onPage(crowded, async (page) => {
  await pointAt(page, "#figure-memory-known-cards .grid", 30.5 / 101, 20.5 / 101);
  const [pairs, known, value] = (await textOf(page, "#figure-memory-known-cards .tooltip")).split("\n").map((line) => Number(line.split(": ")[1]));
  assert.deepEqual([pairs, known], [80, 30]);
  assert(Math.abs(value - solve("memory", "--n", pairs, "--known", known).mean) < 1e-3);
}));

test("the map of F(n,m) has its values for the keys, on a phone too", onPage(crowded, async (page) => {
  await page.$eval("#figure-memory-known-cards .narrow .picture", (picture) => picture.focus());
  for (const key of ["Home", "ArrowDown", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await textOf(page, "#figure-memory-known-cards .tooltip"), /: 99\n.*: 2\n.*: 60\.4/);
}, PHONE));

const longNames = reportOf("long-names", `
  [[study]]
  game = "guess"
  n = [4, 16, 64, 256]
  show = "means"
  strategies = [{ name = "mcmc", label = "A chain with a rather long name", n_iter = [20, 50, 100], beta = [1, 3, 10] }]`);

test("on a phone a heat map with long names shows every number", onPage(longNames, async (page) => {
  const rights = await page.$$eval(".narrow .on-colour", (numbers) => numbers.map((number) => number.getBoundingClientRect().right));
  assert.equal(rights.filter((right) => right > 0 && right < PHONE.width).length, 36);
}, PHONE));

test("turning to a phone's width keeps a series switched off, and the downloads as they were", onPage(plain, async (page) => {
  await page.click(`${MEANS} .legend button`);
  const before = [await countVisible(page, `${MEANS} .datum`), await download(page, button(MEANS, "SVG"))];
  await page.setViewport(PHONE);
  await page.waitForSelector(`${MEANS} .narrow`);
  assert.deepEqual([await countVisible(page, `${MEANS} .datum`), await download(page, button(MEANS, "SVG"))], before);
  assert.equal(await countVisible(page, `${MEANS} .wide`), 0);
}));

test("tables sort by number, however large", onPage(crowded, async (page) => {
  await unfold(page);
  for (const endings of ["2 2 2 3 3 3 4 4 4", "4 4 4 3 3 3 2 2 2"]) {
    await page.click("#table-huge-results th:nth-child(2) button");
    const sizes = await textsOf(page, "#table-huge-results td:nth-child(2)");
    assert.equal(sizes.map((size) => size.at(-1)).join(" "), endings);
  }
  assert.equal(await textOf(page, "#table-huge-results [aria-sort=descending]"), "n");
}));

test("downloads equal the files, whatever the theme", onPage(plain, async (page) => {
  await unfold(page);
  await page.click(".theme");
  const csv = await download(page, button(MEANS, "CSV"));
  assert.deepEqual([csv.name, String(csv.bytes)], ["attempts-means.csv", `\uFEFF${written("figures/attempts-means.csv")}`]);
  assert.equal(String((await download(page, button(RESULTS, "CSV"))).bytes), written("tables/attempts-results.csv"));
  const areEqual = (texts) => texts.map((text) => new DOMParser().parseFromString(text, "image/svg+xml")).reduce((a, b) => a.isEqualNode(b));
  const svg = await download(page, button(MEANS, "SVG"));
  assert(await page.evaluate(areEqual, [String(svg.bytes), written("figures/attempts-means.svg")]));
  const png = (await download(page, button(MEANS, "PNG"))).bytes;
  assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 1920]);
}));

const [label, title] = [`=σ "Größe", <b>&'`, "</script><b>{{ 1 }}"];
const awkward = report("awkward", { label, settings: `title = "${title}"` });

test("downloads leave out what the legend has switched off", onPage(awkward, async (page) => {
  for (const hasFirst of [true, false]) {
    for (const format of ["CSV", "SVG"]) {
      const file = String((await download(page, button(MEANS, format))).bytes);
      assert.deepEqual([file.includes("Größe"), file.includes("random")], [hasFirst, true]);
    }
    await page.click(`${MEANS} .legend button`);
  }
}));

test("awkward text stays text", onPage(awkward, async (page) => {
  assert.equal(await textOf(page, "h1"), title);
  assert.equal(await textOf(page, `${MEANS} .legend span`), label);
  await page.$eval(`${MEANS} .picture`, (picture) => picture.focus());
  await page.keyboard.press("Home");
  assert((await textOf(page, `${MEANS} .tooltip`)).startsWith(label));
  assert.equal(await page.$("b"), null);
}));

test("both themes fit a phone and pass axe-core, and the choice survives a reload", onPage(plain, async (page) => {
  await unfold(page);
  await enter(page, "#guess-to", "2^63-1");
  await fill(page, "#memory-typed-pairs", 100);
  await enter(page, "#memory-typed-score", 200);
  assert(await isWhite(page));
  await assertFitsAndIsAccessible(page);
  await page.click(".theme");
  await assertFitsAndIsAccessible(page);
  await page.reload();
  assert(!(await isWhite(page)));
}, PHONE));

test("the theme follows the system", { skip: isFirefox && "its driver cannot set that" }, onPage(plain, async (page) => {
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  assert(!(await isWhite(page)));
  await page.click(".theme");
  assert(await isWhite(page));
}));

test("on a phone a table's names stay in view", onPage(plain, async (page) => {
  await unfold(page);
  const [scrolled, left] = await page.$eval(`${RESULTS} .scroller`, (scroller) => {
    scroller.scrollLeft = 1000;
    return [scroller.scrollLeft, scroller.querySelector("td").getBoundingClientRect().left];
  });
  assert(scrolled > 50 && left >= 0, `${scrolled} ${left}`);
}, PHONE));

test("without scripts the figures show and no control does", onPage(restricted("no-scripts", "script-src 'none'"), async (page) => {
  assert((await countVisible(page, `${MEANS} .datum`)) > 0 && (await countVisible(page, "td.number")) > 0);
  assert.equal(await countVisible(page, "button, input, select"), 0);
}));

test("without styles no picture fills the page", onPage(restricted("no-styles", "style-src 'none'"), async (page) => {
  const widest = (selector) => page.$$eval(selector, (pictures) => Math.max(...pictures.map((picture) => picture.getBoundingClientRect().width)));
  assert.deepEqual([await widest(".legend svg"), await widest(".picture")], [28, 640]);
}));

test("print has every table, column heads on every sheet, and no control", onPage(crowded, async (page) => {
  const sheets = await printed(page);
  const withResults = sheets.filter((sheet) => /^ *perfect +\d+ +100 /m.test(sheet));
  assert(withResults.length > 1);
  for (const sheet of withResults) assert.match(sheet, /Strategy +n +Trials/);
  assert.match(sheets.join(""), /The worst games[^]*guesslab replay/);
  assert.doesNotMatch(sheets.join(""), /Download|Dark theme|Deal again/);
}));

const panelled = reportOf("panelled", `
  [[study]]
  game = "guess"
  n = [4, 16]
  strategies = [{ name = "mcmc", n_iter = { from = 11, to = 22 }, beta = { from = 1, to = 8 } }]
  [[figure]]
  id = "tall"
  title = "Twelve panels"
  caption = "The end of it."`);

test("print keeps a tall figure on one sheet", onPage(panelled, async (page) => {
  assert.equal(await countVisible(page, "#figure-tall .picture"), 12);
  assert.match((await printed(page)).findLast((sheet) => sheet.includes("Twelve panels")), /The end of it/);
}));

test("interactive = false leaves the games out", onPage(report("still", { settings: "report = { interactive = false }" }), async (page) => {
  assert.equal(await page.$(".play, .widget"), null);
}));

const wordy = reportOf("wordy", `study = { game = "guess", n = 100, show = "leaderboard", strategies = ["bisect", { name = "random", label = "${"a long name ".repeat(9)}x" }] }`);

test("a long name wraps, and leaves a short table its other columns and no controls", onPage(wordy, async (page) => {
  assert(await page.$eval("#table-guess-leaderboard .scroller", (box) => box.scrollWidth <= box.clientWidth));
  assert.equal(await page.$("#table-guess-leaderboard :is(details, th button)"), null);
}));
