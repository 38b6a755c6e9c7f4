import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFitsAndIsAccessible, enter, folder, onPage, report } from "./harness.js";

const plain = report("plain");
const MEANS = "#figure-attempts-means";

test("tooltips follow pointer and keys, and the legend hides a series", onPage(plain, {}, async (page) => {
  const marks = page.locator(`${MEANS} .datum`);
  await marks.last().hover({ force: true });
  assert.equal(await page.textContent(`${MEANS} .tooltip`), await marks.last().textContent());
  for (const key of ["Home", "ArrowRight"]) await page.press(`${MEANS} .picture`, key);
  assert.equal(await page.textContent(`${MEANS} .tooltip`), await marks.nth(1).textContent());
  await page.click(`${MEANS} .legend button`);
  assert.deepEqual([await marks.first().isVisible(), await marks.last().isVisible()], [false, true]);
}));

test("tables sort by number", onPage(plain, {}, async (page) => {
  const table = page.locator("#table-attempts-results");
  for (const sizes of ["4 4 16 16 128 128", "128 128 16 16 4 4"]) {
    await table.getByRole("button", { name: "n", exact: true }).click();
    assert.equal((await table.locator("td:nth-child(2)").allTextContents()).join(" "), sizes);
  }
  assert.equal(await table.locator("[aria-sort=descending]").textContent(), "n");
}));

test("downloads equal the files, whatever the theme and legend", onPage(plain, { colorScheme: "dark" }, async (page) => {
  await page.click(`${MEANS} .legend button`);
  const downloaded = async (format) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(`${MEANS} button:text-is("${format}")`)]);
    assert.equal(download.suggestedFilename(), `attempts-means.${format.toLowerCase()}`);
    return readFileSync(await download.path());
  };
  const written = (extension) => readFileSync(join(folder, `plain/figures/attempts-means.${extension}`), "utf8");
  const areEqual = (texts) => texts.map((text) => new DOMParser().parseFromString(text, "image/svg+xml")).reduce((a, b) => a.isEqualNode(b));
  assert.equal(String(await downloaded("CSV")), `\uFEFF${written("csv")}`);
  assert(await page.evaluate(areEqual, [String(await downloaded("SVG")), written("svg")]));
  const png = await downloaded("PNG");
  assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16)], ["PNG", 1920]);
}));

for (const colorScheme of ["light", "dark"]) {
  const phone = { colorScheme, viewport: { width: 375, height: 700 } };
  test(`the ${colorScheme} theme fits a phone, passes axe-core and can be switched`, onPage(plain, phone, async (page) => {
    await enter(page, "#guess-to", "2^63-1");
    await enter(page, "#memory-typed-score", "100 pairs, 200 mismatches");
    await assertFitsAndIsAccessible(page);
    const isWhite = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor === "rgb(255, 255, 255)");
    assert.equal(await isWhite(), colorScheme === "light");
    await page.click(".theme");
    assert.equal(await isWhite(), colorScheme === "dark");
  }));
}

test("without JavaScript the figures show and no control does", onPage(plain, { javaScriptEnabled: false }, async (page) => {
  assert(await page.locator(`${MEANS} .datum`).first().isVisible());
  assert(await page.locator("td.number").first().isVisible());
  assert.equal(await page.locator("button:visible, input:visible, select:visible").count(), 0);
}));

test("the page prints without controls", onPage(plain, {}, async (page) => {
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".play:visible, .plain-button:visible").count(), 0);
  assert.equal((await page.pdf()).toString("ascii", 0, 4), "%PDF");
}));

test("interactive = false leaves the games out", onPage(report("still", { settings: "report = { interactive = false }" }), {}, async (page) => {
  assert.equal(await page.locator(".play, .widget").count(), 0);
}));

const [label, title] = [`σ=N/4 "Größe", <b>&'`, "</script><b>{{ 1 }}"];
test("awkward text stays text", onPage(report("awkward", { label, settings: `title = "${title}"` }), {}, async (page) => {
  assert.equal(await page.textContent("h1"), title);
  assert.equal(await page.textContent(`${MEANS} .legend span`), label);
  await page.press(`${MEANS} .picture`, "Home");
  assert((await page.textContent(`${MEANS} .tooltip`)).startsWith(label));
  assert.equal(await page.locator("b").count(), 0);
}));
