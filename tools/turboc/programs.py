#!/usr/bin/env python3
"""Generates C and C++ programs, and checks that fangkuai prints what Turbo C++ 3.0 printed.

tests/data/turboc/generated.tsv has a row for each seed, with the hashes of the program and of
what it printed under the real compiler. A change to the generator needs a new table.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import c_parts
import cpp_parts
from dice import Dice
from expressions import Part, block

TABLE = Path(__file__).resolve().parents[2] / "tests/data/turboc/generated.tsv"
COUNT = 1000
HEADERS = ["stdio.h", "stdlib.h", "string.h", "ctype.h", "math.h", "conio.h"]
SECONDS = 60


def generate(seed: int) -> tuple[str, str]:
    """The file's name and its text. Three programs in ten are C++."""
    dice = Dice(seed)
    is_cpp = seed % 10 >= 7
    makers = dice.sample(c_parts.PARTS, 1 if is_cpp else 3)
    if is_cpp:
        makers += dice.sample(cpp_parts.PARTS, 2)
    headers = HEADERS + ["iostream.h", "iomanip.h"] * (cpp_parts.streams in makers)
    lines = [f"#include <{header}>" for header in headers]
    calls = []
    for tag, maker in zip("ABC", makers, strict=True):
        part = Part(dice, tag)
        maker(part)
        lines += ["", *part.top, *block(f"void {maker.__name__}{tag}(void)", part.body)]
        calls.append(f"{maker.__name__}{tag}();")
    lines += ["", *block("void main()", calls)]
    return f"g{seed:04}.{'cpp' if is_cpp else 'c'}", "\n".join(lines) + "\n"


def digest(text: bytes) -> str:
    return hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest()[:10]


def write(folder: Path, seed: int) -> Path:
    name, text = generate(seed)
    path = folder / name
    path.write_bytes(text.encode())
    return path


def print_table(folder: Path, seeds: range) -> None:
    print("seed\tprogram\tprinted")
    for seed in seeds:
        name, text = generate(seed)
        printed = (folder / name).with_suffix(".out").read_bytes()
        print(f"{seed}\t{digest(text.encode())}\t{digest(printed)}")


def fault(fangkuai: Path, row: list[str]) -> str | None:
    """What is wrong with the program of this row of the table, if anything."""
    seed, program, printed = row
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), int(seed))
        if digest(path.read_bytes()) != program:
            return f"{path.name}: the generator no longer writes the table's program"
        command = [str(fangkuai), "run", path.name, "--no-compiler", "--png", "out.png"]
        try:
            run = subprocess.run(
                command, cwd=folder, input=b"", capture_output=True, timeout=SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            return f"{path.name}: still running after {SECONDS} s"
    if run.returncode != 0:
        return f"{path.name}: exit code {run.returncode}\n{run.stderr.decode(errors='replace')}"
    if digest(run.stdout) != printed:
        return f"{path.name}: prints something else"
    return None


def check(fangkuai: Path, seeds: range) -> bool:
    rows = [line.split("\t") for line in TABLE.read_text().splitlines()[1:]]
    rows = [row for row in rows if int(row[0]) in seeds]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [found for found in pool.map(lambda row: fault(fangkuai, row), rows) if found]
    for found in faults:
        print(found)
    print(f"{len(rows) - len(faults)} of {len(seeds)} print what Turbo C printed")
    return not faults and len(rows) == len(seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, place, purpose in [
        ("write", "FOLDER", "write the programs"),
        ("check", "FANGKUAI", "run them with this program, and compare with the table"),
        ("table", "FOLDER", "print the table, from Turbo C's output in a NAME.out for each"),
    ]:
        command = commands.add_parser(name, help=purpose)
        command.add_argument("path", metavar=place, type=Path)
        command.add_argument("--first", type=int, default=0, help="the first seed")
        command.add_argument("--count", type=int, default=COUNT)
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.count)
    try:
        if args.command == "write":
            args.path.mkdir(parents=True, exist_ok=True)
            for seed in seeds:
                write(args.path, seed)
        elif args.command == "table":
            print_table(args.path, seeds)
        elif not check(args.path.resolve(), seeds):
            sys.exit(1)
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
