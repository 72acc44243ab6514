"""The engine's network: how it is distilled from the teacher, and how it is stored.

src/games/gomoku/engine/network/ computes the same thing in integers.
"""

import time
from typing import Any

import torch
from kernels import CELLS, GPU, SIZE, call, recorded
from optimiser import Optimiser
from teacher import OCCUPIED, Teacher, divergences, planes_of
from torch import Tensor, nn
from tqdm import tqdm

REACH = 4
ARMS = 121
LOCAL = 32  # Channels that a point gets from its own four lines.
RELAYED = 16  # Channels that also hear from the other points on those lines.
HIDDEN = 64
MAPPING = 256
UNIT = 64  # The integer that stands for 1.
MAX_WEIGHT, MAX_FEATURE, MAX_LINE_SUM = 63 / UNIT, 127 / UNIT, 510 / UNIT
POOLING = 1 / 8
BATCH = 1024 if GPU else 32
RATE = 0.01
VALUE_WEIGHT = 6.0
POLICY_TEMPERATURE = 1.2


def arm_contents(number: int) -> list[int]:
    """From near to far: 0 off the board, 1 empty, 2 own stone, 3 the opponent's."""
    contents = []
    while number > 0:
        number, digit = divmod(number - 1, 3)
        contents.append(digit + 1)
    return contents + [0] * (REACH - len(contents))


def line_patterns() -> Tensor:
    """The contents of both arms for each row of the codebook."""
    arms = [arm_contents(number) for number in range(ARMS)]
    return torch.tensor([[arms[a], arms[b]] for a in range(ARMS) for b in range(a + 1)])


def shared_lines() -> Tensor:
    """For each direction, which pairs of cells lie on one line."""
    x, y = torch.arange(CELLS) % SIZE, torch.arange(CELLS) // SIZE
    return torch.stack([line[:, None] == line for line in (y, x, x - y, x + y)]).float()


class Lookup(torch.autograd.Function):
    """The sum over the first axis of `table[rows]`."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, rows: Tensor) -> Tensor:
        ctx.rows, ctx.shape = rows, table.shape
        sums = table.new_empty(*rows.shape[1:], table.shape[1])
        call("gather", rows[0].numel(), len(rows), table.shape[1], rows, table, sums)
        return sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows, sums = ctx.rows, gradients[0].contiguous()
        table = sums.new_zeros(ctx.shape)
        call("scatter", rows[0].numel(), len(rows), table.shape[1], rows, table, sums)
        return table, None


def look_up(table: Tensor, rows: Tensor) -> Tensor:
    apply: Any = Lookup.apply
    sums: Tensor = apply(table.contiguous(), rows)
    return sums


class Student(nn.Module):
    """The codebook is the output of a mapping network, which only training needs."""

    def __init__(self, local: int = LOCAL, relayed: int = RELAYED) -> None:
        super().__init__()
        self.local, self.relayed = local, relayed
        patterns = line_patterns()
        both_ways = torch.stack([patterns, patterns.flip(1)])
        self.patterns = nn.functional.one_hot(both_ways, 4).flatten(2).float()
        self.stoneless = (patterns < 2).flatten(1).all(1).repeat(2).unsqueeze(1)
        self.lines = shared_lines()
        self.entry = nn.Linear(2 * REACH * 4, MAPPING)
        self.stack = nn.Parameter(torch.randn(4, MAPPING, MAPPING) / MAPPING**0.5)
        self.exit = nn.Linear(MAPPING, 2 * (local + 2 * relayed))
        features = 2 * (local + relayed)
        self.first = nn.Linear(features, HIDDEN)
        self.second = nn.Linear(HIDDEN, HIDDEN // 2)
        self.value = nn.Linear(HIDDEN // 2, 1)
        self.policy = nn.Linear(HIDDEN // 2, features)

    def codebook(self) -> Tensor:
        """Straight lines, then diagonals; each row is local, relayed and gate channels.

        A line without stones can only lower a feature. So a point with no stone in sight adds
        nothing, and the size of the board does not matter.
        """
        x = self.entry(self.patterns)
        for up, down in self.stack.unflatten(0, (2, 2)):
            x = x + nn.functional.silu(x @ up) @ down
        rows = MAX_WEIGHT * torch.tanh(self.exit(x.mean(0)) / 2)
        rows = torch.cat(rows.chunk(2, 1))
        summed = self.local + self.relayed
        lowering = nn.functional.pad(-rows[:, :summed].abs(), (0, self.relayed))
        rows = torch.where(self.stoneless, lowering, rows)
        return rows + ((rows * UNIT).round() / UNIT - rows).detach()

    def features(self, rows: Tensor) -> list[Tensor]:
        """The local and the relayed features, each as [cell, position, side, channel]."""
        own, base, gates = self.codebook().split([self.local, self.relayed, self.relayed], 1)
        local = nn.functional.hardtanh(look_up(own, rows), 0, MAX_FEATURE)
        sums = self.lines.flatten(0, 1) @ local[..., : self.relayed].flatten(1)
        gates = look_up(gates, rows.unsqueeze(0))
        heard = (gates * nn.functional.hardtanh(sums, -1, MAX_LINE_SUM).view_as(gates)).sum(0)
        return [local, nn.functional.hardtanh(look_up(base, rows) + heard, 0, MAX_FEATURE)]

    def forward(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.empty(4, CELLS, len(positions), 2, dtype=torch.int32)
        call("student_rows", len(positions), positions, rows)
        features = [part.flatten(2) for part in self.features(rows)]
        pooled = POOLING * torch.cat([part.sum(0) for part in features], 1)
        hidden = self.second(self.first(pooled).relu()).relu()
        weights = self.policy(hidden).split([part.shape[2] for part in features], 1)
        terms = [(part * w).sum(2) for part, w in zip(features, weights, strict=True)]
        planes = planes_of(positions)
        occupied = planes[..., 0] + planes[..., 8] > 0
        logits = torch.stack(terms).sum(0).T.masked_fill(occupied, OCCUPIED)
        return logits.log_softmax(1), self.value(hidden).squeeze(1)

    @torch.no_grad()
    def stored(self) -> bytes:
        """The codebook as bytes, then each layer's weights by input and its biases as floats."""
        codebook = (self.codebook() * UNIT).round().to(torch.int8)
        floats = []
        for layer in (self.first, self.second, self.value, self.policy):
            scale = POOLING / UNIT if layer is self.first else 1
            floats += [scale * layer.weight.T.flatten(), layer.bias]
        head = torch.cat(floats).cpu().numpy().astype("<f4")
        return codebook.cpu().numpy().tobytes() + head.tobytes()


def labelled(teacher: Teacher, positions: Tensor) -> tuple[Tensor, Tensor]:
    """The teacher's policy and value for every position."""
    policies = torch.empty(len(positions), CELLS, dtype=torch.float16)
    values = torch.empty(len(positions))
    for start in tqdm(range(0, len(positions), 4 * BATCH), desc="labels", mininterval=2):
        part = slice(start, start + 4 * BATCH)
        policies[part], values[part] = teacher.judge(positions[part])
    return policies, values


def distil(student: Student, positions: Tensor, labels: tuple[Tensor, Tensor], seconds: float) -> None:
    """Trains the student to give the labels."""
    policies, values = labels
    optimiser = Optimiser(student, student.stack)
    losses = torch.zeros(2)

    def learn() -> None:
        picks = torch.randint(len(positions), (BATCH,))
        target = policies[picks].float() / POLICY_TEMPERATURE
        now = divergences(*student(positions[picks]), target, values[picks])
        optimiser.descend(now[0] + VALUE_WEIGHT * now[1])
        losses.lerp_(now.detach(), 0.005)

    step = recorded(learn)
    steps, start = 0, time.monotonic()
    with tqdm(total=round(seconds), desc="distil", unit="s", mininterval=2) as bar:
        while (elapsed := time.monotonic() - start) < seconds:
            optimiser.set_rate(RATE * min((steps + 10) / 100, 1 - elapsed / seconds))
            for _ in range(10):
                step()
            steps += 10
            policy, value = losses.tolist()
            bar.set_postfix(steps=steps, policy=policy, value=value, refresh=False)
            bar.update(int(elapsed) - bar.n)
