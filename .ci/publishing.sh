#!/usr/bin/env bash
# Builds with the `pdf` feature, and checks that figures become PDF and that every LaTeX table fits its pages.
# Usage: publishing.sh SCRATCH_FOLDER TARGET_FOLDER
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

[[claim]]
id = "wordy"
says = "A claim whose reason is longer than a page."
solve = "guess"
n = 4
value = 2
TOML
printf 'why = "%s"\n' "$(printf 'It goes on and on. %.0s' {1..400})" >> "$1/awkward.toml"
cargo build --locked --features pdf
"$2/debug/guesslab" run "$1/awkward.toml" --quiet --out "$1/awkward"
for baseline in experiments/*.baseline.json; do
  "$2/debug/guesslab" report "$baseline" --quiet --out "$1/$(basename "$baseline" .baseline.json)"
done

cd "$1"
pdftotext awkward/figures/guess-means.pdf - | grep -F 'σ=N/4 "Größe", <b>&'
for svg in */figures/*.svg; do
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
