#!/usr/bin/env bash
# Builds with the `pdf` feature, and checks that figures become PDF and that every LaTeX table compiles.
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
TOML
cargo build --locked --features pdf
"$2/debug/guesslab" run "$1/awkward.toml" --quiet --out "$1/awkward"
for name in articles luck-skill-memory; do
  "$2/debug/guesslab" report "experiments/$name.baseline.json" --quiet --out "$1/$name"
done

cd "$1"
pdftotext awkward/figures/guess-means.pdf - | grep -F 'σ=N/4 "Größe", <b>&'
for svg in */figures/*.svg; do
  pdftotext "${svg%.svg}.pdf" - | grep '[a-z]' >/dev/null
done
{
  printf '%s\n' '\documentclass{article}\begin{document}'
  printf '\\input{%s}\\clearpage\n' */tables/*.tex
  printf '%s\n' '\end{document}'
} > tables.tex
pdflatex -halt-on-error -interaction=nonstopmode tables.tex >latex.log || { tail -30 latex.log; exit 1; }
echo "passed: $(find . -path '*/figures/*.pdf' | wc -l) PDF figures, $(grep -c input tables.tex) LaTeX tables"
