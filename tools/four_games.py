#!/usr/bin/env python3
"""Writes screenshots/four-games.gif, in which a replay of each game plays. It needs Pillow.

Usage: tools/four_games.py target/release/fangkuai
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

SCREENSHOTS = Path(__file__).resolve().parent.parent / "screenshots"
REPLAYS = SCREENSHOTS.parent / "tests/data/compat/replay-1"
# Each replay, and the tick at which its part begins.
PARTS = {"tetris-sprint": 600, "snake-levels": 60, "typing-words": 600, "gomoku": 60}
# A game of Gomoku, as columns and rows from the centre. Black wins it.
STONES = [(0, 0), (1, -1), (0, -1), (0, 1), (-1, 0), (1, 0), (1, -2), (2, 2), (-2, 1), (2, -3)]
STONES += [(-1, -1), (1, 2), (1, 3), (-3, 2), (-2, -2), (2, 1), (-3, -3), (3, 1), (-4, -4)]
WIDTH, HEIGHT, GAP = 480, 320, 4
FRAMES, TICKS_PER_FRAME = 160, 3


def record_gomoku(program: str, folder: Path) -> None:
    lines = ["press enter"]
    for (x, y), (next_x, next_y) in zip([(0, 0), *STONES], STONES, strict=False):
        keys = ["right"] * (next_x - x) + ["left"] * (x - next_x)
        keys += ["down"] * (next_y - y) + ["up"] * (y - next_y)
        lines += ["press " + " ".join([*keys, "space"]), "wait 22"]
    flags = ["--side", "both", "--record", str(folder / "gomoku.replay"), "--script", "-"]
    subprocess.run([program, "gomoku", *flags], input="\n".join(lines), text=True, check=True)


def draw_frames(program: str, replay: str, start: int, folder: Path) -> None:
    lines = ["frame sideways", f"wait {start}"]
    for frame in range(FRAMES):
        lines += [f"png {folder / f'{replay}-{frame}.png'}", f"wait {TICKS_PER_FRAME}"]
    source = folder if replay == "gomoku" else REPLAYS
    subprocess.run(
        [program, "replay", source / f"{replay}.replay", "--script", "-"],
        input="\n".join(lines),
        text=True,
        check=True,
        env={**os.environ, "FANGKUAI_HOME": str(folder)},
    )


def join(folder: Path, frame: int) -> Image.Image:
    sheet = Image.new("RGB", (2 * WIDTH + GAP, 2 * HEIGHT + GAP))
    for nth, replay in enumerate(PARTS):
        with Image.open(folder / f"{replay}-{frame}.png") as part:
            sheet.paste(part, (nth % 2 * (WIDTH + GAP), nth // 2 * (HEIGHT + GAP)))
    return sheet


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        record_gomoku(sys.argv[1], Path(name))
        for replay, start in PARTS.items():
            draw_frames(sys.argv[1], replay, start, Path(name))
        first, *rest = (join(Path(name), frame) for frame in range(FRAMES))
    milliseconds = 1000 * TICKS_PER_FRAME // 60
    first.save(
        SCREENSHOTS / "four-games.gif",
        save_all=True,
        append_images=rest,
        duration=milliseconds,
        loop=0,
    )


if __name__ == "__main__":
    main()
