#!/usr/bin/env python3
"""Builds bgi8x8.ttf from the pictures in bgi8x8.txt. Needs only the standard library."""

import re
import struct
from pathlib import Path

PIXEL = 128
"""Font units to a pixel: a power of two, so that scaling to 8 px is exact."""
EM = 8 * PIXEL
NAME = "Fangkuai BGI 8x8"

Box = tuple[int, int, int, int]


def read_pictures(path: Path) -> dict[int, list[str]]:
    """Returns the eight rows of each glyph, by Unicode code point."""
    pattern = r"^[0-9A-F]{2} U\+([0-9A-F]{4}).*\n((?:[.#]{8}\n){8})"
    found = re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    return {int(point, 16): rows.split() for point, rows in found}


def boxes(rows: list[str]) -> list[Box]:
    """Covers the ink with (left, bottom, right, top) boxes, joining equal runs."""
    result: list[Box] = []
    for y, row in enumerate(reversed(rows)):
        for run in re.finditer("#+", row):
            left, right = run.span()
            below = [b for b in result if (b[0], b[2], b[3]) == (left, right, y)]
            if below:
                result.remove(below[0])
            result.append((left, below[0][1] if below else y, right, y + 1))
    return result


def outline(ink: list[Box]) -> bytes:
    """Returns one `glyf` entry, with a clockwise contour for each box."""
    if not ink:
        return b""
    xs = [PIXEL * x for x0, _, x1, _ in ink for x in (x0, x0, x1, x1)]
    ys = [PIXEL * y for _, y0, _, y1 in ink for y in (y0, y1, y1, y0)]
    data = struct.pack(">5h", len(ink), min(xs), min(ys), max(xs), max(ys))
    data += struct.pack(f">{len(ink)}HH", *range(3, len(xs), 4), 0)
    data += b"\x01" * len(xs)
    for values in (xs, ys):
        steps = [b - a for a, b in zip([0, *values], values, strict=False)]
        data += struct.pack(f">{len(steps)}h", *steps)
    return data


def character_map(points: list[int]) -> bytes:
    """Returns a format 12 `cmap` that sends the nth code point to glyph n + 1."""
    groups = b"".join(struct.pack(">3I", p, p, n + 1) for n, p in enumerate(points))
    header = struct.pack(">4HI", 0, 1, 3, 10, 12)
    return header + struct.pack(">2H3I", 12, 0, 16 + len(groups), 0, len(points)) + groups


def tables(pictures: dict[int, list[str]]) -> dict[str, bytes]:
    """Returns the font's tables by tag. Glyph 0, for missing characters, is blank."""
    points = sorted(pictures)
    inks = [[], *(boxes(pictures[point]) for point in points)]
    outlines = [outline(ink) for ink in inks]
    offsets = [sum(map(len, outlines[:n])) // 2 for n in range(len(inks) + 1)]
    bearings = [PIXEL * min((box[0] for box in ink), default=0) for ink in inks]
    most = max(map(len, inks))
    name = NAME.encode("utf-16-be")
    head = struct.pack(">4I2H16x", 0x10000, 0x10000, 0, 0x5F0F3CF5, 1, EM)
    hhea = struct.pack(">I9h", 0x10000, EM, 0, 0, EM, 0, 0, EM, 1, 0)
    return {
        "cmap": character_map(points),
        "glyf": b"".join(outlines),
        "head": head + struct.pack(">9h", 0, 0, EM, EM, 0, 8, 2, 0, 0),
        "hhea": hhea + struct.pack(">12xH", len(inks)),
        "hmtx": b"".join(struct.pack(">Hh", EM, bearing) for bearing in bearings),
        "loca": struct.pack(f">{len(offsets)}H", *offsets),
        "maxp": struct.pack(">I3H4xH16x", 0x10000, len(inks), 4 * most, most, 2),
        "name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
        "post": struct.pack(">I8xI16x", 0x30000, 1),
    }


def font_file(parts: dict[str, bytes]) -> bytes:
    """Puts the table directory in front of the tables."""
    power = len(parts).bit_length() - 1
    search = 16 << power
    shift = 16 * len(parts) - search
    directory = struct.pack(">I4H", 0x10000, len(parts), search, power, shift)
    body = b""
    for tag, data in sorted(parts.items()):
        padded = data + bytes(-len(data) % 4)
        checksum = sum(word for (word,) in struct.iter_unpack(">I", padded)) % 2**32
        offset = 12 + 16 * len(parts) + len(body)
        directory += struct.pack(">4s3I", tag.encode(), checksum, offset, len(data))
        body += padded
    return directory + body


if __name__ == "__main__":
    folder = Path(__file__).parent
    font = font_file(tables(read_pictures(folder / "bgi8x8.txt")))
    (folder / "bgi8x8.ttf").write_bytes(font)
