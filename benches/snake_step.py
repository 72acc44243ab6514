#!/usr/bin/env python3
"""Time `fangkuai snake step`, file to file, against a C solution of the course and `cat`.

    benches/snake_step.py target/dist/fangkuai C_SOLUTION BOARDS

BOARDS is the folder that `tools/snake/gen.py --big BOARDS` writes. Needs Linux.
"""

import argparse
import filecmp
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

RUNS = 9
# The most that our time may be of the C solution's.
SHARE_OF_C = {"big-rect": 0.5, "big-many": 1.0, "big-long": 1.0}
# On big-rect, the most that our time may be of cat's, and our memory of the file's size.
TIMES_CAT = 4.0
TIMES_FILE = 1.15
# Steps that the snake survives. They may take this many times as long as one step, since a step
# costs nothing by the board's area or the snake's length.
MANY_STEPS = {"big-rect": 9000, "big-long": 10}
TIMES_ONE_STEP = 1.5


class Cost(NamedTuple):
    """What one run took."""

    seconds: float
    peak_bytes: int


def run(command: list[str], output: Path) -> Cost:
    """Run a command that writes `output` anew; `cat` does so through standard output."""
    output.unlink(missing_ok=True)
    redirect = [(os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT, 0o644)]
    actions = redirect if command[0] == "cat" else []
    start = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ, file_actions=actions)
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss * 1024)


def race(ours: Path, peer: Path, board: Path, folder: Path) -> dict[str, Cost]:
    """Each program's quickest of several runs, taken in turns."""
    step = [str(ours), "snake", "step", "-i", str(board)]
    commands = {
        "ours": [*step, "-o", str(folder / "ours")],
        "C": [str(peer), "-i", str(board), "-o", str(folder / "C")],
        "cat": ["cat", str(board)],
    }
    if steps := MANY_STEPS.get(board.stem):
        commands["many steps"] = [*step, "-o", str(folder / "many steps"), "--steps", str(steps)]
    rounds = [{name: run(commands[name], folder / name) for name in commands} for _ in range(RUNS)]
    if not filecmp.cmp(folder / "ours", folder / "C", shallow=False):
        sys.exit(f"{board}: the two programs disagree")
    return {name: min(costs[name] for costs in rounds) for name in commands}


def check(what: str, ratio: float, most: float) -> bool:
    """Print a ratio beside its target, and say whether it meets it."""
    print(f"  {what}: {ratio:.2f} (target: at most {most}){'' if ratio <= most else ' MISSED'}")
    return ratio <= most


def main() -> None:
    """Print every ratio, and fail if one misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("fangkuai", "c_solution", "boards"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    met = []
    for name, share in SHARE_OF_C.items():
        board = args.boards / f"{name}.snk"
        with tempfile.TemporaryDirectory() as folder:
            costs = race(args.fangkuai, args.c_solution, board, Path(folder))
        times = ", ".join(f"{who} {cost.seconds * 1000:.0f} ms" for who, cost in costs.items())
        print(f"{name}: {times}")
        ours = costs["ours"]
        met.append(check("time / C", ours.seconds / costs["C"].seconds, share))
        if name in MANY_STEPS:
            times_one = costs["many steps"].seconds / ours.seconds
            met.append(check(f"{MANY_STEPS[name]} steps / 1 step", times_one, TIMES_ONE_STEP))
        if name == "big-rect":
            met.append(check("time / cat", ours.seconds / costs["cat"].seconds, TIMES_CAT))
            met.append(check("memory / file", ours.peak_bytes / board.stat().st_size, TIMES_FILE))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
