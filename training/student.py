"""The engine's network: how it is distilled from the teacher, and how it is stored.

src/games/gomoku/engine/network/ computes the same thing in integers.
"""

from typing import Any

import torch
from kernels import CELLS, GPU, SIZE, call, recorded
from optimiser import Optimiser
from teacher import OCCUPIED, Verdicts, divergences, planes_of
from torch import Tensor, nn
from tqdm import trange

REACH = 4
ARMS = 121
LOCAL = 32  # Channels that a point gets from its own four lines.
RELAYED = 16  # Channels that also hear from the other points on those lines.
ROW = [LOCAL, RELAYED, RELAYED]  # A codebook row: local, base and hearing.
HIDDEN = 64
MAPPING = 256
UNIT = 64  # The integer that stands for 1.
LAYER_UNIT = 2048  # The same in the weights of the layers.
MAX_WEIGHT, MAX_FEATURE, MAX_MESSAGES = 63 / UNIT, 127 / UNIT, 255 / UNIT
MAX_ACTIVATION = 64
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


def neighbours() -> Tensor:
    """For each direction, which pairs of cells lie within reach on one line."""
    x, y = torch.arange(CELLS) % SIZE, torch.arange(CELLS) // SIZE
    distance = torch.maximum((x[:, None] - x).abs(), (y[:, None] - y).abs())
    aligned = torch.stack([line[:, None] == line for line in (y, x, x - y, x + y)])
    return (aligned & (distance > 0) & (distance <= REACH)).float()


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


def rounded(x: Tensor) -> Tensor:
    """The nearest whole number of units, with the gradient of `x`."""
    return x + ((x * UNIT).round() / UNIT - x).detach()


class Student(nn.Module):
    """The codebook is the output of a mapping network, which only training needs."""

    def __init__(self) -> None:
        super().__init__()
        patterns = line_patterns()
        both_ways = torch.stack([patterns, patterns.flip(1)])
        self.patterns = nn.functional.one_hot(both_ways, 4).flatten(2).float()
        self.stoneless = (patterns < 2).flatten(1).all(1).repeat(2).unsqueeze(1)
        self.open = (patterns == 1).flatten(1).all(1).repeat(2).unsqueeze(1)
        self.neighbours = neighbours()
        self.entry = nn.Linear(2 * REACH * 4, MAPPING)
        self.stack = nn.Parameter(torch.randn(4, MAPPING, MAPPING) / MAPPING**0.5)
        self.exit = nn.Linear(MAPPING, 2 * sum(ROW))
        features = 2 * (LOCAL + RELAYED)
        self.first = nn.Linear(features, HIDDEN)
        self.second = nn.Linear(HIDDEN, HIDDEN // 2)
        self.value = nn.Linear(HIDDEN // 2, 1)
        self.policy = nn.Linear(HIDDEN // 2, features)

    def codebook(self) -> list[Tensor]:
        """The parts of ROW, each for the straight lines and then the diagonals.

        A line without stones can only lower a feature. So a point with no stone in sight adds
        nothing, and the size of the board does not matter.
        """
        x = self.entry(self.patterns)
        for up, down in self.stack.view(2, 2, MAPPING, MAPPING):
            x = x + nn.functional.silu(x @ up) @ down
        rows = MAX_WEIGHT * torch.tanh(self.exit(x.mean(0)) / 2)
        rows = torch.cat(rows.chunk(2, 1))
        lowering = nn.functional.pad(-rows[:, : LOCAL + RELAYED].abs(), (0, RELAYED))
        rows = rounded(torch.where(self.stoneless, lowering, rows)).masked_fill(self.open, 0)
        return list(torch.split(rows, ROW, 1))

    def features(self, rows: Tensor) -> list[Tensor]:
        """The local and the relayed features, each as [cell, position, side, channel]."""
        clip = nn.functional.hardtanh
        own, base, hearing = self.codebook()
        local = clip(look_up(own, rows), 0, MAX_FEATURE)
        sums = self.neighbours.flatten(0, 1) @ local[..., :RELAYED].flatten(1)
        gates = look_up(hearing, rows.unsqueeze(0))
        heard = (gates * clip(sums, -1, MAX_MESSAGES).view_as(gates)).sum(0)
        return [local, clip(look_up(base, rows) + heard, 0, MAX_FEATURE)]

    def forward(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.empty(4, CELLS, len(positions), 2, dtype=torch.int32)
        call("student_rows", len(positions), positions, rows)
        features = [part.flatten(2) for part in self.features(rows)]
        hidden = POOLING * torch.cat([part.sum(0) for part in features], 1)
        for layer in (self.first, self.second):
            hidden = layer(hidden.clamp(0, MAX_ACTIVATION)).relu()
        hidden = hidden.clamp(0, MAX_ACTIVATION)
        weights = self.policy(hidden).split([part.shape[2] for part in features], 1)
        terms = [(part * w).sum(2) for part, w in zip(features, weights, strict=True)]
        planes = planes_of(positions)
        occupied = planes[..., 0] + planes[..., 8] > 0
        logits = torch.stack(terms).sum(0).T.masked_fill(occupied, OCCUPIED)
        return logits.log_softmax(1), self.value(hidden).squeeze(1)

    @torch.no_grad()
    def stored(self) -> bytes:
        """The codebook in bytes, then for each output of each layer its weights and its bias.

        Those are little-endian 16-bit numbers. Features come in groups of 16 channels, each for
        the side to move and then for its opponent.
        """
        codebook = torch.cat(self.codebook(), 1) * UNIT
        order = torch.arange(2 * (LOCAL + RELAYED)).view(-1, RELAYED)[[0, 2, 1, 3, 4, 5]].flatten()
        first, second, value, policy = (
            torch.cat([layer.weight, layer.bias.unsqueeze(1)], 1) * LAYER_UNIT
            for layer in (self.first, self.second, self.value, self.policy)
        )
        first[:, :-1] = first[:, order]
        layers = torch.cat([part.flatten() for part in (first, second, value, policy[order])])
        layers = layers.round().clamp(-32767, 32767)
        as_bytes = (codebook.round() % 256).cpu().numpy().astype("u1")
        return as_bytes.tobytes() + layers.cpu().numpy().astype("<i2").tobytes()


def distil(student: Student, lessons: Verdicts, steps: int) -> None:
    """Trains the student to judge as the teacher did."""
    positions, policies, values = lessons
    optimiser = Optimiser(student, student.stack)
    losses = torch.zeros(2)

    def learn() -> None:
        picks = torch.randint(len(positions), (BATCH,))
        target = policies[picks].float() / POLICY_TEMPERATURE
        now = divergences(student(positions[picks]), target, values[picks])
        optimiser.descend(now[0] + VALUE_WEIGHT * now[1])
        losses.lerp_(now.detach(), 0.01)

    step = recorded(learn)
    for number in (bar := trange(steps, desc="distil", mininterval=2)):
        optimiser.set_rate(RATE * min((number + 10) / 100, 1 - number / steps))
        step()
        if number % 100 == 0:
            policy, value = losses.tolist()
            bar.set_postfix(policy=policy, value=value, refresh=False)
