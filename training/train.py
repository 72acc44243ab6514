#!/usr/bin/env python3
"""Trains the Gomoku engine's weights from nothing, by self-play. See docs/engine.md.

Each round leaves its teacher in the work folder, and a later run goes on from there.
"""

import argparse
import dataclasses
import math
from pathlib import Path

import torch
from kernels import DEVICE, SIZE
from selfplay import GAMES, Round, improve, lessons, random_openings
from student import Student, distil
from teacher import Teacher, planes_of

ROUNDS = [
    Round(seconds=100, first_rate=0.006, last_rate=0.003),
    Round(seconds=290, first_rate=0.003, last_rate=0.001),
]
LESSON_CYCLES = 48  # About 13 million positions.
PACKAGE = Path(__file__).resolve().parent.parent


def fair_openings(teacher: Teacher, seed: int) -> str:
    """Openings that the teacher finds even, one a line as x,y from 0, black first."""
    positions, values = random_openings(teacher, seed)
    lines = []
    for planes in planes_of(positions[values.abs() < 0.25]).cpu():
        own, other = (planes[:, plane].nonzero().flatten().tolist() for plane in (0, 8))
        black, white = (own, other) if len(own) == len(other) else (other, own)
        cells = [(black, white)[ply % 2][ply // 2] for ply in range(len(own + other))]
        lines.append(" ".join(f"{cell % SIZE},{cell // SIZE}" for cell in cells) + "\n")
    return "".join(dict.fromkeys(lines))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--work", type=Path, default=PACKAGE / "target/training", help="the work folder")
    weights = PACKAGE / "src/games/gomoku/engine/network/weights.bin"
    add("--weights", type=Path, default=weights, help="where the result goes")
    add("--steps", type=int, default=2500, help="how long the engine's network learns")
    add("--scale", type=float, default=1, help="multiplies the length of self-play")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.set_default_device(DEVICE)
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(1)
    teacher = Teacher()
    for number, plan in enumerate(ROUNDS, 1):
        saved = args.work / f"teacher{number}.pt"
        if not saved.exists():
            print(f"Round {number} of {len(ROUNDS)}", flush=True)
            plan = dataclasses.replace(plan, seconds=args.scale * plan.seconds)
            # A trained teacher waits for enough samples not to learn them by heart.
            first_samples = GAMES * (4 if number == 1 else 50)
            improve(teacher, plan, number * 100_000, first_samples)
            torch.save(teacher.state_dict(), saved)
        teacher.load_state_dict(torch.load(saved, DEVICE))
    (args.work / "openings.txt").write_text(fair_openings(teacher, 0))
    student = Student()
    cycles = math.ceil(args.scale * LESSON_CYCLES)
    distil(student, lessons(teacher, cycles), args.steps)
    args.weights.write_bytes(student.stored())
    print(f"Wrote {args.weights}")


if __name__ == "__main__":
    main()
