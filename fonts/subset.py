#!/usr/bin/env python3
"""Cut the two Chinese fonts out of Unifont. Run it after changing a Chinese phrase.

Needs `fonttools` from PyPI and `unifont.otf` from Debian's `fonts-unifont`:

    fonts/subset.py /usr/share/fonts/opentype/unifont/unifont.otf
"""

import argparse
import subprocess
from pathlib import Path

FONTS = Path(__file__).resolve().parent
ASCII = {chr(code) for code in range(0x20, 0x7F)}
# Accented Latin with the phonetic signs, Greek with Cyrillic, and punctuation.
OTHER_RANGES = [(0xA1, 0x2FF), (0x370, 0x45F), (0x490, 0x491), (0x1E80, 0x1E9E), (0x2010, 0x2026)]


def phrase_characters() -> set[str]:
    """Every character in the Rust source of the programs and of the workspace's crates."""
    characters = set(ASCII)
    for folder in ("src", "crates"):
        for path in (FONTS.parent / folder).rglob("*.rs"):
            characters.update(path.read_text(encoding="utf-8"))
    return characters - {"\n"}


def common_characters() -> set[str]:
    """GB 2312 (punctuation, kana, Greek, Cyrillic, 6,763 hanzi) and the ranges of OTHER_RANGES."""
    pairs = (bytes((row, cell)) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    others = {chr(code) for first, last in OTHER_RANGES for code in range(first, last + 1)}
    return others.union(*(pair.decode("gb2312", errors="ignore") for pair in pairs))


def cut(unifont: Path, characters: set[str], name: str) -> None:
    """Write a font of these characters alone."""
    text = "".join(sorted(characters))
    options = [f"--text={text}", "--name-IDs=*", f"--output-file={FONTS / name}"]
    subprocess.run(["pyftsubset", str(unifont), *options], check=True)


def main() -> None:
    """Write both fonts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unifont", type=Path, help="the whole unifont.otf")
    unifont = parser.parse_args().unifont
    cut(unifont, phrase_characters(), "unifont-phrases.otf")
    cut(unifont, common_characters(), "unifont-common.otf")


if __name__ == "__main__":
    main()
