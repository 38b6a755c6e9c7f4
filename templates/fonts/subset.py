"""Makes math.woff2 from STIX Two Math: python3 subset.py STIXTwoMath-Regular.otf

It needs fonttools and brotli. The font is by the STIX Fonts Project Authors, under OFL.txt.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

LATIN_AND_GREEK = [(0x20, 0xFF), (0x131, 0x131), (0x237, 0x237), (0x2C6, 0x2DD), (0x391, 0x3F6)]
ACCENTS = [(0x300, 0x30C), (0x330, 0x332), (0x338, 0x338), (0x20D0, 0x20EF)]
SYMBOLS = [(0x2010, 0x2037), (0x2100, 0x22FF), (0x2308, 0x230B), (0x23B0, 0x23B5)]
BRACKETS_AND_SHAPES = [(0x239B, 0x23AD), (0x23DC, 0x23DF), (0x25A0, 0x25CB), (0x27E6, 0x27FC)]
LARGE_OPERATORS = [(0x2A00, 0x2A06), (0x2A7D, 0x2A7E), (0x2AAF, 0x2AB0)]
# Bold, italic, bold italic and script; Fraktur and blackboard; sans-serif; monospace; Greek; digits.
ALPHABETS = [
    (0x1D400, 0x1D4CF),
    (0x1D504, 0x1D56B),
    (0x1D5A0, 0x1D5D3),
    (0x1D670, 0x1D755),
    (0x1D7CE, 0x1D7FF),
]
PRIME = 0x2032


def use_the_prime_for_scripts(font: TTFont) -> None:
    """Chromium does not pick it by itself, and would raise a prime that is raised already."""
    glyph = font.getBestCmap()[PRIME]
    gsub = font["GSUB"].table
    feature = next(each for each in gsub.FeatureList.FeatureRecord if each.FeatureTag == "ssty")
    for index in feature.Feature.LookupListIndex:
        for table in gsub.LookupList.Lookup[index].SubTable:
            alternates = getattr(table, "ExtSubTable", table).alternates
            for cmap in font["cmap"].tables if glyph in alternates else []:
                cmap.cmap[PRIME] = alternates[glyph][0]


def widen_the_tilde(font: TTFont) -> None:
    """Browsers widen only the plain tilde, and the font has wide forms only of the combining one."""
    glyph = font.getBestCmap()[0x303]
    for cmap in font["cmap"].tables:
        cmap.cmap[ord("~")] = glyph


def main() -> None:
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    use_the_prime_for_scripts(font)
    widen_the_tilde(font)
    ranges = LATIN_AND_GREEK + ACCENTS + SYMBOLS + BRACKETS_AND_SHAPES + LARGE_OPERATORS + ALPHABETS
    # Names 0, 13 and 14 are the copyright and the licence, which travel with every page.
    options = subset.Options(layout_features=["ccmp"], hinting=False, name_IDs=[0, 1, 2, 5, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[code for low, high in ranges for code in range(low, high + 1)])
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(Path(__file__).with_name("math.woff2"))


if __name__ == "__main__":
    main()
