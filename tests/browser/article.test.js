import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertFitsAndIsAccessible, assertLinksHaveTargets, countVisible, download, folder, guesslab, onPage, report, textOf, textsOf } from "./harness.js";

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

mkdirSync(join(folder, "bilder"));
writeFileSync(join(folder, "bilder/Größe.svg"), '<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="50"><rect width="9" height="9"/></svg>');
writeFileSync(join(folder, "post.md"), String.raw`
![A box](bilder/Größe.svg) takes {{ value(strategy="random", n=128, simulated=true) }} <attempts> & more.

$$\left\{ \begin{matrix} a \\ b \\ c \\ d \end{matrix} \right. \int_0^1 x \label{one}$$
`);
const post = report("post", { settings: 'report.article = "post.md"' });

test("braces and integrals grow in the embedded font, and a number stands at the margin", onPage(post, async (page) => {
  assert.deepEqual(await page.evaluate(async () => [...(await document.fonts.ready)].map((font) => font.status)), ["loaded"]);
  const box = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  const [brace, integral, letter] = await Promise.all(['mo[stretchy="true"]', "msubsup > mo", "mi"].map(box));
  assert(brace.height > 80 && integral.height > 35 && letter.height < 30);
  assert((await box(".formula")).right - (await box(".tag")).right < 10);
}));

test("a wide picture fits a phone", onPage(post, assertFitsAndIsAccessible, PHONE));

test("a reader who has only the page gets the same article", onPage(post, async (page) => {
  writeFileSync(join(folder, "sources.zip"), (await download(page, "#reproduce button.sources")).bytes);
  execFileSync("python3", ["-m", "zipfile", "--extract", "sources.zip", "reader"], { cwd: folder });
  assert.match(await textOf(page, "#reproduce pre"), / run post\.toml$/);
  guesslab("run", "reader/post.toml", "--out", "reader/out", "--quiet");
  for (const name of ["article.md", "summary.csv", "figures/picture-1-groesse.svg"]) {
    assert.deepEqual(readFileSync(join(folder, "reader/out", name)), readFileSync(join(folder, "post", name)));
  }
}));
