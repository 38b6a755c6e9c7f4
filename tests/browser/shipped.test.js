// The shipped experiments have what a small one lacks: claims, heat maps, bars and long tables.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { assertFitsAndIsAccessible, folder, guesslab, onPage } from "./harness.js";

const experiments = fileURLToPath(new URL("../../experiments", import.meta.url));
const phone = (colorScheme) => ({ colorScheme, viewport: { width: 375, height: 700 } });

for (const [name, theme] of [["compare", "light"], ["articles", "dark"], ["luck-skill-memory", "light"]]) {
  guesslab("run", join(experiments, `${name}.toml`), "--out", name, "--quiet");
  test(`${name} fits a phone and passes axe-core`, onPage(join(folder, name, "report.html"), phone(theme), assertFitsAndIsAccessible));
}

test("the compare report stays under 1 MB", () => {
  assert(statSync(join(folder, "compare/report.html")).size < 1_000_000);
});

guesslab("diff", join(experiments, "compare.baseline.json"), "compare/results.json", "--html", "gate.html");
test("the gate's page fits a phone and passes axe-core", onPage(join(folder, "gate.html"), phone("dark"), assertFitsAndIsAccessible));
