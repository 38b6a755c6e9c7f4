#!/usr/bin/env bash
# Checks that figures get their true size and that every LaTeX table fits its pages.
# Usage: publishing.sh SCRATCH_FOLDER, with GUESSLAB naming a program that has the features `pdf` and `png`
set -euo pipefail
mkdir -p "$1"
cat > "$1/awkward.toml" <<'TOML'
[[study]]
game = "guess"
n = [4, 100]
strategies = [
  { name = "bisect", label = "σ=N/4 \"Größe\", <b>&'" },
  { name = "random", label = '[=1+1] \input{x} $%#_^~| 猫 🎲' },
]

[[study]]
id = "long"
game = "guess"
n = { from = 1, to = 3000 }
trials = 10
strategies = "bisect"

[[study]]
id = "wide"
game = "guess"
n = [1000, "2^63-1"]
max_attempts = 9
secret = { from = 1, to = 12 }
trials = 100
strategies = ["random", { name = "bisect", label = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW" }]

[[figure]]
id = "column"
study = "guess"
width = 7.62
height = 7.62
font_size = 8

[[claim]]
id = "wordy"
says = "A claim whose reason is longer than a page."
solve = "guess"
n = 4
value = 2
TOML
printf 'why = "%s"\n' "$(printf 'It goes on and on. %.0s' {1..400})" >> "$1/awkward.toml"
"$GUESSLAB" run "$1/awkward.toml" --quiet --out "$1/awkward"
for baseline in experiments/*.baseline.json; do
  "$GUESSLAB" report "$baseline" --quiet --out "$1/$(basename "$baseline" .baseline.json)"
done

cd "$1"
pdftotext awkward/figures/guess-means.pdf - | grep -F 'σ=N/4 "Größe", <b>&'
# 7.62 cm are 3 inches.
pdfinfo awkward/figures/column.pdf | grep -E 'Page size: +216 x 216 pts'
pdftotext -bbox awkward/figures/column.pdf - | awk -F'"' '/Größe/ {
  size = $8 - $4; found = 1; if (size < 7.95 || size > 8.05) { print "text of " size " pt"; exit 1 } } END { exit !found }'
python3 -c 'import struct, sys; sys.exit(struct.unpack(">16xII", sys.stdin.buffer.read(24)) != (900, 900))' < awkward/figures/column.png
for svg in */figures/*.svg; do
  test -s "${svg%.svg}.png"
  pdftotext "${svg%.svg}.pdf" - | grep '[a-z]' >/dev/null
done
for size in 10pt 12pt; do
  {
    printf '\\documentclass[%s]{article}\\begin{document}\n' "$size"
    printf '\\input{%s}\\clearpage\n' */tables/*.tex
    printf '%s\n' '\end{document}'
  } > "$size.tex"
  pdflatex -halt-on-error -interaction=nonstopmode "$size.tex" >latex.log || { tail -30 latex.log; exit 1; }
  if grep -A1 Overfull "$size.log"; then echo "a table does not fit at $size"; exit 1; fi
done
echo "passed: $(find . -path '*/figures/*.pdf' | wc -l) PDF figures, $(grep -c input 10pt.tex) LaTeX tables"
