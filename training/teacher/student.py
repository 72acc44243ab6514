"""The engine's network, rounded as the engine rounds it.

Its tensors run by direction, point, card, side and channel, or by the last few of those.
"""

import numpy
import torch
import torch.nn.functional as F
from cards import (
    ARMS,
    EMPTY,
    HEADS,
    OTHER_STONE,
    OWN_STONE,
    POINTS,
    SHORT_FLOAT,
    SIZE,
    STRIDE,
    arm_matrix,
    digits,
    neighbours,
    on_board,
)
from codebook import GROUP, Codebook, rounded
from torch import Tensor, nn

RELAYS = 2
FEATURES = (1 + RELAYS) * 2 * GROUP
FIRST, SECOND = 64, 32
FEATURE_UNIT = 64
MAX_FEATURE = 127
MAX_HEARD = 255
# What the largest feature of the last group counts, beside the sums over the board.
PEAK_WEIGHT = 8
LAYER_UNIT = 2048
ACTIVATION_UNIT = 512
MAX_WORD = 32767
# What a head's own change counts, beside the one that all share.
OWN_SHARE = 0.2
# The points of a card up to the end of the board's last row.
SEEN = SIZE * STRIDE
# Cards take turns with copies of the codebook, or a GPU queues up to add to its commonest rows.
COPIES = 4


class Layer(nn.Module):
    """A dense layer of every head. The heads share most of what they learn."""

    start: Tensor

    def __init__(self, inputs: int, outputs: int, unit: float) -> None:
        """`unit` is what a change of 1 adds to a weight."""
        super().__init__()
        self.register_buffer("start", torch.zeros(HEADS, outputs, inputs + 1), persistent=False)
        # Only a stack of matrices learns by Muon, and a single row is no matrix.
        self.shared = nn.Parameter(torch.zeros([1] * (outputs > 1) + [outputs, inputs + 1]))
        self.own = nn.Parameter(torch.zeros(HEADS, outputs * (inputs + 1)))
        self.unit = unit

    def words(self) -> Tensor:
        """For each head and output, its weights and then its bias."""
        change = (self.shared + OWN_SHARE * self.own.view_as(self.start)) * self.unit
        return rounded((self.start + change * LAYER_UNIT).clamp(-MAX_WORD, MAX_WORD))

    def forward(self, inputs: Tensor, heads: Tensor, least: int) -> Tensor:
        numbers = (self.words() / LAYER_UNIT).flatten(0, 1)
        by_head = F.linear(inputs, numbers[:, :-1], numbers[:, -1]).unflatten(1, (HEADS, -1))
        words = (by_head * heads[:, :, None]).sum(1) * ACTIVATION_UNIT
        return rounded(words.clamp(least, MAX_WORD)) / ACTIVATION_UNIT


class Student(nn.Module):
    arms: Tensor
    near: Tensor
    sight: Tensor
    board: Tensor

    def __init__(self, file: bytes) -> None:
        super().__init__()
        near = neighbours().sum(2)[:, :, :SEEN, :SEEN]
        arms = arm_matrix()[:, :, :SEEN].flatten(0, 2)
        for name, table in ("arms", arms), ("near", near), ("sight", near.sum((0, 1))):
            self.register_buffer(name, table.to(SHORT_FLOAT).contiguous(), persistent=False)
        self.register_buffer("board", on_board()[:SEEN, None], persistent=False)
        # The local part, the sending, the base of each relay, and the hearing of each.
        self.codebook = Codebook([False] * (2 + RELAYS) + [True] * RELAYS)
        self.first = Layer(FEATURES + 2 * GROUP, FIRST, 0.25)
        self.second = Layer(FIRST, SECOND, 0.5)
        self.value = Layer(SECOND, 1, 0.5)
        self.policy = Layer(SECOND, FEATURES, 0.5)
        self.begin_with(file)

    def row_numbers(self, held: Tensor) -> Tensor:
        swapped = torch.where(held > EMPTY, OWN_STONE + OTHER_STONE - held, held)
        arms = self.arms @ torch.stack([held, swapped], 2).flatten(1)
        ahead, behind = arms.view(2, 4, SEEN, -1, 2).int().unbind()
        slants = torch.arange(4, device=held.device)[:, None, None, None] // 2
        copies = torch.arange(held.shape[1], device=held.device)[:, None] % COPIES
        return ((2 * copies + slants) * ARMS + ahead) * ARMS + behind

    def features(self, points: Tensor) -> list[Tensor]:
        """The local group, and then the relayed ones."""
        held = digits(points).T
        rows, stones = self.row_numbers(held), held[:SEEN] > EMPTY
        active = (self.sight @ stones.to(SHORT_FLOAT) > 0) & ~stones & self.board

        def look_up(part: Tensor) -> Tensor:
            return part.flatten(0, 2).repeat(COPIES, 1)[rows]

        def feature(sums: Tensor) -> Tensor:
            return sums.clamp(0, MAX_FEATURE) * active[:, :, None, None]

        def heard(near: Tensor, messages: Tensor) -> Tensor:
            flat = messages.to(SHORT_FLOAT).flatten(-3)
            sums = near @ flat if flat.dim() == 3 else near.flatten(0, 1) @ flat
            return sums.view(4, SEEN, -1, 2, GROUP).float().clamp(max=MAX_HEARD)

        local_part, sending, *relays = self.codebook()
        local = look_up(local_part).sum(0).clamp(-MAX_FEATURE - 1, MAX_FEATURE)
        groups, messages = [feature(local)], feature(local + 2 * look_up(sending))
        for base, hearing in zip(relays[:RELAYS], relays[RELAYS:], strict=True):
            ahead = heard(self.near[0], messages) * look_up(hearing)
            behind = heard(self.near[1], messages) * look_up(hearing.transpose(1, 2))
            messages = feature(
                look_up(base).sum(0) + rounded((ahead + behind).sum(0) / FEATURE_UNIT)
            )
            groups.append(messages)
        return groups

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of winning, and of each point being the best move."""
        groups = self.features(points)
        pools = [group.sum(0) for group in groups]
        pools.append(groups[-1].amax(0) * PEAK_WEIGHT)
        pooled = torch.stack(pools, 1).flatten(1).clamp(max=MAX_WORD) / ACTIVATION_UNIT
        heads = (points[:, -1, None] == torch.arange(HEADS, device=points.device)).float()
        hidden = self.second(self.first(pooled, heads, 0), heads, 0)
        weights = self.policy(hidden, heads, -MAX_WORD).view(len(points), -1, 2, GROUP).unbind(1)
        products = [group * weight for group, weight in zip(groups, weights, strict=True)]
        logits = sum(products[1:], products[0]).sum((2, 3)) / FEATURE_UNIT
        return self.value(hidden, heads, -MAX_WORD)[:, 0], F.pad(logits.T, (0, POINTS - SEEN))

    def layers(self) -> list[Layer]:
        return [self.first, self.second, self.value, self.policy]

    def begin_with(self, file: bytes) -> None:
        """Takes a file of weights, as `weights.rs` reads it."""
        sizes = [layer.start[0].numel() for layer in self.layers()]
        rows, heads = file[: -2 * HEADS * sum(sizes)], file[-2 * HEADS * sum(sizes) :]
        self.codebook.begin_with(torch.tensor(numpy.frombuffer(rows, "i1")))
        words = torch.tensor(numpy.frombuffer(heads, "<i2")).view(HEADS, -1)
        for layer, part in zip(self.layers(), torch.split(words, sizes, 1), strict=True):
            layer.start.copy_(part.reshape_as(layer.start))

    def engine_file(self) -> bytes:
        heads = torch.cat([layer.words().flatten(1) for layer in self.layers()], 1).cpu().round()
        rows = self.codebook.rows()
        return rows.numpy().astype("i1").tobytes() + heads.numpy().astype("<i2").tobytes()
