"""The student's codebook: the one that it began with, plus what it has learnt.

Most patterns are met too seldom to learn alone. So a row's change is mostly worked out from its
pattern, by a network that all rows share, and only a small part is its own.
"""

import math

import torch
import torch.nn.functional as F
from cards import ARMS, pattern_digits
from torch import Tensor, nn

GROUP = 16
MAX_ROW_WEIGHT = 63
INPUTS = 48
HIDDEN = 192
BLOCKS = 2
# What a change of 1 adds to a number of the codebook.
SHARED_UNIT = 24
OWN_UNIT = 32
# The pattern whose arms are both four empty points.
EMPTY_LINE = (1 + 3 + 9 + 27) * (ARMS + 1)


def rounded(numbers: Tensor) -> Tensor:
    """Halves go up, as in the engine. The gradient passes as if nothing were rounded."""
    return numbers + (torch.floor(numbers + 0.5) - numbers).detach()


def random_stack(count: int, outputs: int, inputs: int, gain: float) -> Tensor:
    return torch.randn(count, outputs, inputs) * gain / math.sqrt(inputs)


class Codebook(nn.Module):
    patterns: Tensor
    start: Tensor

    def __init__(self, is_sided: list[bool]) -> None:
        """A part that is not sided is the same when the line is read backwards."""
        super().__init__()
        self.is_sided = is_sided
        straight = F.one_hot(pattern_digits()).flatten(1).float()
        both = torch.cat([F.pad(straight, (0, 1), value=slant) for slant in (0, 2)])
        self.register_buffer("patterns", F.pad(both, (0, INPUTS - both.shape[1])), persistent=False)
        shape = 2, ARMS, ARMS, len(is_sided), GROUP
        self.register_buffer("start", torch.zeros(shape), persistent=False)
        self.own = nn.Parameter(torch.zeros(shape))
        self.first = nn.Parameter(random_stack(1, HIDDEN, INPUTS, 2))
        self.hidden = nn.Parameter(random_stack(2 * BLOCKS, HIDDEN, HIDDEN, 1))
        self.last = nn.Parameter(torch.zeros(len(is_sided) * GROUP, HIDDEN))

    def forward(self) -> list[Tensor]:
        """Each part of the rows: by straight or slanting line, arm ahead, arm behind, channel."""
        with torch.autocast("cuda", torch.bfloat16, enabled=self.patterns.is_cuda):
            state, hidden = F.linear(self.patterns, self.first[0]), self.hidden.unbind()
            for inner, outer in zip(hidden[::2], hidden[1::2], strict=True):
                state = state + F.linear(F.silu(F.linear(F.silu(state), inner)), outer)
            # A change that all rows shared would soon push a channel below 0 for good.
            shared = F.linear(F.silu(state) - F.silu(state[EMPTY_LINE]), self.last)
        numbers = self.start + SHARED_UNIT * shared.view_as(self.own).float() + OWN_UNIT * self.own
        parts = [
            part if is_sided else (part + part.transpose(1, 2)) / 2
            for part, is_sided in zip(numbers.unbind(3), self.is_sided, strict=True)
        ]
        return [rounded(part.clamp(-MAX_ROW_WEIGHT, MAX_ROW_WEIGHT)) for part in parts]

    def begin_with(self, rows: Tensor) -> None:
        """Takes the rows as the engine stores them."""
        high, low = torch.tril_indices(ARMS, ARMS)
        stored = iter(rows.view(2, len(high), -1, GROUP).to(self.start).unbind(2))
        for part, is_sided in zip(self.start.unbind(3), self.is_sided, strict=True):
            of_high = next(stored)
            part[:, low, high] = next(stored) if is_sided else of_high
            part[:, high, low] = of_high

    def rows(self) -> Tensor:
        """As the engine stores them: a sided part for the higher arm, and again for the lower."""
        parts: list[Tensor] = []
        for part, is_sided in zip(self(), self.is_sided, strict=True):
            parts += [part, part.transpose(1, 2)] if is_sided else [part]
        high, low = torch.tril_indices(ARMS, ARMS)
        return torch.stack(parts, 3).cpu()[:, high, low].round()
