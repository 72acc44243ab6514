"""Builds the stroked fonts that stand in for Borland's: Hershey's letters, fitted to metrics.txt.

Needs Debian's hershey-fonts-data. A sign that Hershey lacks is traced from the 8x16 text font.
The output has the layout of a .CHR file, so that one reader serves both.
"""

import struct
import unicodedata
from itertools import pairwise
from pathlib import Path

HERE = Path(__file__).parent
HERSHEY = Path("/usr/share/hershey-fonts")
SOURCES = {
    "triplex": "rowmant",
    "small": "rowmans",
    "sans-serif": "rowmand",
    "gothic": "gothiceng",
    "script": "scriptc",
    "simplex": "rowmans",
    "triplex-script": "timesib",
    "complex": "timesr",
    "european": "rowmans",
    "bold": "rowmand",
}

Point = tuple[float, float]
Shape = list[list[Point]]

# Accents above a letter, from the middle of its top.
ACCENTS: dict[str, Shape] = {
    "\u0300": [[(-2, 6), (2, 3)]],
    "\u0301": [[(2, 6), (-2, 3)]],
    "\u0302": [[(-3, 3), (0, 6), (3, 3)]],
    "\u0303": [[(-4, 3), (-2, 5), (2, 3), (4, 5)]],
    "\u0308": [[(-3, 3), (-3, 5)], [(3, 3), (3, 5)]],
    "\u030a": [[(0, 2), (-2, 4), (0, 6), (2, 4), (0, 2)]],
}
CEDILLA = "\u0327"


def read_hershey(name: str) -> dict[str, Shape]:
    """The letters from the space on, with y upwards."""
    letters = {}
    for code, line in enumerate((HERSHEY / f"{name}.jhf").read_text().splitlines()[:95], 32):
        shape: Shape = [[]]
        for x, y in zip(line[10::2], line[11::2], strict=True):
            if x == " ":
                shape.append([])
            else:
                shape[-1].append((ord(x) - ord("R"), ord("R") - ord(y)))
        letters[chr(code)] = [run for run in shape if run]
    return letters


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    xs, ys = zip(*(point for run in shape for point in run), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def accented(base: Shape, accent: str) -> Shape:
    left, bottom, right, top = bounds(base)
    middle = (left + right) / 2
    if accent == CEDILLA:
        return [*base, [(middle, bottom), (middle + 2, bottom - 3), (middle - 2, bottom - 5)]]
    return base + [[(middle + x, top + y) for x, y in run] for run in ACCENTS[accent]]


def traced(byte: int) -> Shape:
    """A line along each run of pixels in the text font's sign, across and down."""
    lines = (HERE.parent / "vga8x16.txt").read_text().splitlines()
    rows = bytes.fromhex([line for line in lines if not line.startswith(";")][byte])
    ink = {(x, -y) for y, row in enumerate(rows) for x in range(8) if row << x & 0x80}
    shape: Shape = []
    for dx, dy in [(1, 0), (0, 1)]:
        for x, y in sorted(ink):
            if (x - dx, y - dy) not in ink:
                length = next(n for n in range(17) if (x + n * dx, y + n * dy) not in ink) - 1
                if length or dx:
                    shape.append([(x, y), (x + length * dx, y + length * dy)])
    return shape


def shape_of(byte: int, letters: dict[str, Shape]) -> Shape:
    base, *accents = list(unicodedata.normalize("NFD", bytes([byte]).decode("cp437")))
    if not letters.get(base):
        return traced(byte)
    if not accents:
        return letters[base]
    shape = letters[base]
    if base == "i":
        dot = bounds(letters["x"])[3] + 1
        shape = [run for run in shape if min(y for _, y in run) <= dot]
    return accented(shape, accents[0])


def fitted(shape: Shape, box: list[int]) -> list[list[tuple[int, int]]]:
    source = bounds(shape)

    def place(value: float, axis: int) -> int:
        span = source[axis + 2] - source[axis]
        part = (value - source[axis]) / span if span else 0.5
        return round(box[axis] + part * (box[axis + 2] - box[axis]))

    return [[(place(x, 0), place(y, 1)) for x, y in run] for run in shape]


def stroke(x: int, y: int, draws: bool) -> bytes:
    return bytes([0x80 | x & 0x7F, draws << 7 | y & 0x7F])


def encode(byte: int, width: int, box: list[int], letters: dict[str, Shape]) -> bytes:
    shape = shape_of(byte, letters) if box else []
    data = b""
    for run in fitted(shape, box) if shape else []:
        ends = [b for a, b in pairwise(run) if a != b] or run[:1]
        data += stroke(*run[0], False) + b"".join(stroke(x, y, True) for x, y in ends)
    return data + stroke(width, 0, False) + b"\0\0"


def build(section: str) -> None:
    heading, *lines = section.strip().splitlines()
    name, ascent, descent = heading.split()
    letters = read_hershey(SOURCES[name])
    metrics = {int(byte, 16): list(map(int, rest)) for byte, *rest in map(str.split, lines)}
    offsets, widths, strokes = b"", b"", b""
    for byte in range(256):
        width, *box = metrics.get(byte, [0])
        offsets += struct.pack("<H", len(strokes))
        widths += bytes([width])
        strokes += encode(byte, width, box, letters)
    notice = f"PK\b\bHershey {SOURCES[name]}: see LICENSE\x1a".encode()
    header = struct.pack("<cHxBHxbxb5x", b"+", 256, 0, 16 + 3 * 256, int(ascent), -int(descent))
    start = notice + struct.pack("<H", len(notice) + 2)
    (HERE / f"{name}.strokes").write_bytes(start + header + offsets + widths + strokes)


if __name__ == "__main__":
    for font in (HERE / "metrics.txt").read_text().split("\nfont ")[1:]:
        build(font)
