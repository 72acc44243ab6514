#!/usr/bin/env python3
"""Cut the font of the phrases out of Unifont. Run it after changing a Chinese phrase.

Needs `fonttools` from PyPI and `unifont.otf` from Debian's `fonts-unifont`:

    fonts/subset.py /usr/share/fonts/opentype/unifont/unifont.otf
"""

import argparse
import subprocess
from pathlib import Path

FONTS = Path(__file__).resolve().parent
ASCII = {chr(code) for code in range(0x20, 0x7F)}


def phrase_characters() -> set[str]:
    """Every character in the Rust source of the programs and of the workspace's crates."""
    characters = set(ASCII)
    for folder in ("src", "crates"):
        for path in (FONTS.parent / folder).rglob("*.rs"):
            characters.update(path.read_text(encoding="utf-8"))
    return characters - {"\n"}


def cut(unifont: Path, characters: set[str], name: str) -> None:
    """Write a font of these characters alone."""
    text = "".join(sorted(characters))
    options = [f"--text={text}", "--name-IDs=*", f"--output-file={FONTS / name}"]
    subprocess.run(["pyftsubset", str(unifont), *options], check=True)


def main() -> None:
    """Write the font."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unifont", type=Path, help="the whole unifont.otf")
    unifont = parser.parse_args().unifont
    cut(unifont, phrase_characters(), "unifont-phrases.otf")


if __name__ == "__main__":
    main()
