#!/usr/bin/env python3
"""Cut the whole of Unifont into small fonts, and pack them into one file.

Needs `fonttools` from PyPI and the folder of Debian's `fonts-unifont`:

    fonts/pack.py /usr/share/fonts/opentype/unifont

A piece is an OpenType font of 32 code points, compressed with zlib. A sheet is 32 pieces, and is
what a web page fetches. It begins with the 33 offsets between which its pieces lie, each as four
bytes with the lowest first. A piece with no characters has no bytes. `unifont.pack` is all the
sheets, and each line of `unifont.index` has a sheet's first code point, its start and its end.
"""

import argparse
import io
import itertools
import struct
import unicodedata
import zlib
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib import TTFont

FONTS = Path(__file__).resolve().parent
PIECE = 32
SHEET = 32 * PIECE
# Beyond the first plane, only the planes of Chinese characters are kept.
SOURCES = {"unifont.otf": range(0x10000), "unifont_upper.otf": range(0x20000, 0x40000)}

# A glyph's width and its outline.
Glyph = tuple[int, bytes]


def read_glyphs(path: Path, codes: range) -> dict[int, Glyph]:
    """The font's glyphs within this range, without its pictures of control characters."""
    font = TTFont(path)
    outlines = font["CFF "].cff[0].CharStrings
    return {
        code: (font["hmtx"][name][0], outlines[name].bytecode)
        for code, name in font.getBestCmap().items()
        if code in codes and unicodedata.category(chr(code)) != "Cc"
    }


def piece(glyphs: dict[int, Glyph], first: int) -> bytes:
    """The compressed font that begins at this code point."""
    names = {code: f"g{code - first}" for code in range(first, first + PIECE) if code in glyphs}
    if not names:
        return b""
    named = {".notdef": glyphs[ord(" ")]} | {name: glyphs[code] for code, name in names.items()}
    builder = FontBuilder(unitsPerEm=64, isTTF=False)
    # With no dates, the same Unifont always gives the same file.
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = builder.font.recalcBBoxes = False
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap(names)
    outlines = {name: T2CharString(bytecode=outline) for name, (_, outline) in named.items()}
    builder.setupCFF("Unifont", {}, outlines, {"defaultWidthX": 64, "nominalWidthX": 32})
    builder.setupHorizontalMetrics({name: (width, 0) for name, (width, _) in named.items()})
    builder.setupHorizontalHeader(ascent=56, descent=-8)
    font = io.BytesIO()
    builder.save(font)
    return zlib.compress(font.getvalue(), 9)


def sheet(glyphs: dict[int, Glyph], first: int) -> bytes:
    """The pieces that begin at this code point, after their offsets."""
    pieces = [piece(glyphs, code) for code in range(first, first + SHEET, PIECE)]
    offsets = list(itertools.accumulate(map(len, pieces), initial=4 * (len(pieces) + 1)))
    return struct.pack(f"<{len(offsets)}I", *offsets) + b"".join(pieces)


def main() -> None:
    """Write the pack and its index."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds unifont.otf and unifont_upper.otf")
    folder = parser.parse_args().folder
    glyphs: dict[int, Glyph] = {}
    for name, codes in SOURCES.items():
        glyphs |= read_glyphs(folder / name, codes)
    pack, index = b"", ""
    for first in sorted({code - code % SHEET for code in glyphs}):
        start = len(pack)
        pack += sheet(glyphs, first)
        index += f"{first:x} {start} {len(pack)}\n"
    (FONTS / "unifont.pack").write_bytes(pack)
    (FONTS / "unifont.index").write_text(index, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
