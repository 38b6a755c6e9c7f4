import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertFitsAndIsAccessible, assertLinksHaveTargets, countVisible, download, folder, onPage, report, textOf, textsOf } from "./harness.js";

writeFileSync(join(folder, "text.md"), String.raw`# On $\log_2 n$

<script>document.title = "taken"</script> <img src="x" onerror="document.title = 'taken'"> $\operatorname{<b>} a<b$ [^1]

## Memory

$$2 \log_2 \frac{1}{x} + ${"x + ".repeat(60)} 1$$

{{ play(game="memory") }}

## Messages

| Strategy | ${"Mean | ".repeat(12)}
|---|${"--:|".repeat(12)}
| random | ${'{{ value(strategy="random", n=128) }} | '.repeat(12)}

{{ figure(id="column") }}

## Reproduce

See {{ ref(id="column") }}, where $y = ${"x + ".repeat(40)} 1$.

[^1]: A note.
`);
const article = report("article", { settings: 'report.article = "text.md"\nfigure = { id = "column", study = "attempts", width = 7.62, height = 7.62 }' });

test("an article's HTML stays text, and its headings take no id of the page", onPage(article, async (page) => {
  assert.equal(await page.title(), String.raw`On \log_2 n`);
  assert.match(await textOf(page, "article p"), /^<script>document.title/);
  assert.equal(await page.$("article img, article b"), null);
  await assertLinksHaveTargets(page);
  assert.equal(await countVisible(page, "#memory-board button"), 16);
}));

test("formulas are set as mathematics", onPage(article, async (page) => {
  const tops = (selector) => page.$$eval(selector, (parts) => parts.map((part) => part.getBoundingClientRect().top));
  const [numerator, denominator] = await tops("mfrac > *");
  assert(denominator > numerator + 10);
  assert.deepEqual(await textsOf(page, ".formula msub > *"), ["log", "2"]);
}));

test("a long formula and a wide table scroll within a phone's width", onPage(article, assertFitsAndIsAccessible, PHONE));

test("a figure for a paper is downloaded at its size", onPage(article, async (page) => {
  const button = (format) => `#figure-column [aria-label^="Download ${format}"]`;
  const areEqual = (texts) => texts.map((text) => new DOMParser().parseFromString(text, "image/svg+xml")).reduce((a, b) => a.isEqualNode(b));
  const svg = String((await download(page, button("SVG"))).bytes);
  assert(await page.evaluate(areEqual, [svg, readFileSync(join(folder, "article/figures/column.svg"), "utf8")]));
  const png = (await download(page, button("PNG"))).bytes;
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [864, 864]);
}));
