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
DRAWING_CRATES = [
    "src",
    "crates/kit",
    "crates/arcade",
    "crates/class",
    "crates/online",
    "crates/games",
    "crates/web",
]


def phrase_characters() -> set[str]:
    """Every character in the source of the crates that draw the arcade, but for their tests.

    The page downloads this font at once, and the rest of Unifont only when it is needed.
    """
    characters = set(ASCII)
    for crate in DRAWING_CRATES:
        for path in (FONTS.parent / crate).rglob("*.rs"):
            if path.name != "tests.rs" and "tests" not in path.relative_to(FONTS.parent).parts:
                source = path.read_text(encoding="utf-8")
                characters.update(source.partition("#[cfg(test)]\nmod tests {")[0])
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
