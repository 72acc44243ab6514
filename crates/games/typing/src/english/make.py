#!/usr/bin/env python3
"""Print the built-in word list, made from Debian's `scowl` package.

A released edition never changes, since replays name it. To correct the list, edit
`left-out.txt` or `added.txt`, write the next edition, and add it to `EDITIONS` in `list.rs`:

    ./make.py /usr/share/dict/scowl > edition-2.txt
"""

import argparse
import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
# SCOWL's two commonest sizes, each with the words that are taken from it.
COMMON = {10: re.compile("[a-z]{2,8}"), 20: re.compile("[a-z]{3,7}")}
# The size that `added.txt` picks from.
WIDER = 35
# An ending, and what the plain word has in its place.
ENDINGS = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
]
SHORTEST_STEM = 3


def scowl_words(scowl: Path, size: int) -> set[str]:
    """The words of one size, in American spelling."""
    paths = (scowl / f"{kind}-words.{size}" for kind in ("english", "american"))
    return {word for path in paths for word in path.read_text(encoding="utf-8").split()}


def own_words(name: str) -> set[str]:
    """The words of a file in this folder, without its comments."""
    return set(re.sub("#.*", "", (HERE / name).read_text(encoding="utf-8")).split())


def stems(word: str) -> set[str]:
    """What the word may be an inflection of."""
    found = {word.removesuffix(end) + plain for end, plain in ENDINGS if word.endswith(end)}
    if doubled := re.fullmatch(r"(.*(.))\2(ed|ing)", word):
        found.add(doubled[1])
    return {stem for stem in found if len(stem) >= SHORTEST_STEM}


def make(scowl: Path) -> list[str]:
    """Common, uninflected words, less those left out and with those added."""
    sizes = {size: scowl_words(scowl, size) for size in COMMON}
    known = set[str]().union(*sizes.values())
    common = {word for size, form in COMMON.items() for word in sizes[size] if form.fullmatch(word)}
    plain = {word for word in common if not stems(word) & known}
    added = own_words("added.txt")
    if unknown := added - known - scowl_words(scowl, WIDER):
        raise SystemExit(f"added.txt has words that SCOWL lacks: {' '.join(sorted(unknown))}")
    return sorted((plain | added) - own_words("left-out.txt"))


def main() -> None:
    """Print the list, a word a line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder with english-words.10")
    print("\n".join(make(parser.parse_args().scowl)))


if __name__ == "__main__":
    main()
