"""Carries out the trainer's commands: each public method of `Worker` is one.

A command is a line of JSON, an array of its name and arguments. The reply is one line of text.
The script takes the file of trays that it shares with the trainer, and the weights to begin with.
"""

import json
import sys
from pathlib import Path

import numpy
import torch
from cards import CARD_BYTES, DEVICE, POINTS, Memory, write_verdicts
from learner import Learner, Plan
from student import Student
from teacher import Teacher

TRAYS = 3
TEACHER_PLAN = Plan(batch=1024, matrix_rate=6e-3, other_rate=1e-3, last_rate=0.1, value_weight=3)
STUDENT_PLAN = Plan(batch=4096, matrix_rate=6e-3, other_rate=1e-3, last_rate=0.0, value_weight=4)


class Worker:
    def __init__(self, trays: str, weights: str) -> None:
        torch.manual_seed(0)
        torch.backends.cudnn.benchmark = True
        torch.set_float32_matmul_precision("high" if DEVICE.type == "cuda" else "highest")
        self.trays = torch.from_numpy(numpy.memmap(trays, mode="r+")).view(TRAYS, -1, CARD_BYTES)
        self.learners = {
            "Teacher": Learner(Teacher(), TEACHER_PLAN),
            "Student": Learner(Student(Path(weights).read_bytes()), STUDENT_PLAN, compiles=True),
        }
        self.memory = Memory(0)

    def forget(self, capacity: int) -> None:
        self.memory = Memory(capacity)

    def remember(self, tray: int, count: int) -> None:
        self.memory.add(self.trays[tray, :count].to(DEVICE))

    @torch.no_grad()
    def judge(self, pupil: str, tray: int, remembers: bool) -> None:
        cards = self.trays[tray].to(DEVICE)
        write_verdicts(cards, *self.learners[pupil].mean(cards[:, :POINTS]))
        if remembers:
            self.memory.add(cards)
        self.trays[tray].copy_(cards)

    def learn(self, pupil: str, samples: int, done: float) -> str:
        value, policy = self.learners[pupil].learn(self.memory, samples, done)
        return f"the value's loss is {value:.4f}, and the policy's {policy:.3f}."

    def save(self, pupil: str, path: str) -> None:
        """Writes all of the file or none of it."""
        unfinished = Path(path).with_suffix(".part")
        torch.save(self.learners[pupil].mean.state_dict(), unfinished)
        unfinished.replace(path)

    def load(self, pupil: str, path: str) -> None:
        weights = torch.load(path, DEVICE, weights_only=True)
        self.learners[pupil].network.load_state_dict(weights)
        self.learners[pupil].mean.load_state_dict(weights)

    def export(self, path: str) -> None:
        student = self.learners["Student"].mean
        assert isinstance(student, Student)
        Path(path).write_bytes(student.engine_file())


def main() -> None:
    worker = Worker(*sys.argv[1:])
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(getattr(worker, name)(*arguments) or "", flush=True)


if __name__ == "__main__":
    main()
