"""The teacher: a residual network that sees the whole board."""

import math

import torch
import torch.nn.functional as F
from cards import (
    ARMS,
    DIRECTIONS,
    EMPTY,
    HEADS,
    OTHER_STONE,
    OWN_STONE,
    POINT_BITS,
    POINTS,
    SHORT_FLOAT,
    SIZE,
    STRIDE,
    arm_matrix,
    digits,
    pattern_digits,
)
from torch import Tensor, nn

CHANNELS = 64
# Of each block's second convolution. A wide one reaches along the eight lines that matter.
DILATIONS = [2, 3, 1] * 3
RUN_FEATURES = 8
POINT_FEATURES = 16
SUMMARY = 32


def run_counts() -> Tensor:
    """For each pattern and side, its runs of five that are still open, by their number of stones."""
    runs = pattern_digits().unfold(1, 5, 1)
    counts = []
    for stone in (OWN_STONE, OTHER_STONE):
        is_open = ((runs == stone) | (runs == EMPTY)).all(2)
        stones = (runs == stone).sum(2).clamp(max=3)
        counts += [(is_open & (stones == number)).sum(1) for number in range(4)]
    return torch.stack(counts, 1).sqrt() * torch.tensor([0.3, 0.7, 1.0, 1.5]).repeat(2)


def point_features() -> Tensor:
    """For each head and byte of a point: its bits, which head it is, and a one."""
    index = torch.arange(HEADS << POINT_BITS)
    bits = index[:, None] >> torch.arange(POINT_BITS) & 1
    features = torch.cat([2 * bits, F.one_hot(index >> POINT_BITS), torch.ones(len(index), 1)], 1)
    return F.pad(features, (0, POINT_FEATURES - features.shape[1]))


def kernels(*shape: int) -> Tensor:
    """Random 3×3 kernels as matrices, with the input channels last."""
    return torch.randn(*shape[:-1], 9 * shape[-1]) * math.sqrt(2 / (9 * shape[-1]))


def convolve(planes: Tensor, matrix: Tensor, dilation: int, skip: Tensor | None = None) -> Tensor:
    """A convolution, plus `skip`, with no number below 0."""
    kernel = matrix.unflatten(1, (3, 3, -1)).permute(0, 3, 1, 2)
    spacing = [dilation, dilation]
    if planes.is_cuda and not torch.is_grad_enabled():
        if skip is None:
            return torch.cudnn_convolution_relu(planes, kernel, None, [1, 1], spacing, spacing, 1)
        return torch.cudnn_convolution_add_relu(
            planes, kernel, skip, 1.0, None, [1, 1], spacing, spacing, 1
        )
    sums = F.conv2d(planes, kernel, None, 1, spacing, spacing)
    return (sums if skip is None else sums.add_(skip)).relu_()


class Teacher(nn.Module):
    arms: Tensor
    runs: Tensor
    bits: Tensor

    def __init__(self) -> None:
        super().__init__()
        arms = arm_matrix().unflatten(2, (STRIDE, STRIDE))[:, :, :SIZE, :SIZE]
        arms = arms.permute(4, 0, 2, 3, 1).flatten(1)
        for name, table in ("arms", arms), ("runs", run_counts()), ("bits", point_features()):
            self.register_buffer(name, table.to(SHORT_FLOAT).contiguous(), persistent=False)
        inputs = len(DIRECTIONS) * RUN_FEATURES + POINT_FEATURES
        self.stem = nn.Parameter(kernels(1, CHANNELS, inputs))
        trunk = kernels(2 * len(DILATIONS), CHANNELS, CHANNELS)
        trunk[1::2] *= 0.2
        self.trunk = nn.Parameter(trunk)
        self.summary = nn.Parameter(torch.randn(SUMMARY, CHANNELS) * CHANNELS**-0.5)
        self.value = nn.Sequential(nn.Linear(2 * SUMMARY, 128), nn.ReLU(), nn.Linear(128, 1))

    def planes(self, points: Tensor) -> Tensor:
        ahead, behind = (digits(points) @ self.arms).int().view(-1, 2, SIZE, SIZE, 4).unbind(1)
        board = points.view(-1, STRIDE, STRIDE)[:, :SIZE, :SIZE]
        kinds = board + (points[:, -1, None, None].int() << POINT_BITS)
        runs = F.embedding(ahead * ARMS + behind, self.runs).flatten(3)
        return torch.cat([runs, F.embedding(kinds, self.bits)], 3).permute(0, 3, 1, 2)

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of winning, and of each point being the best move."""
        planes = convolve(self.planes(points), self.stem[0].to(SHORT_FLOAT), 1)
        trunk = self.trunk.to(SHORT_FLOAT).unbind()
        for first, second, dilation in zip(trunk[::2], trunk[1::2], DILATIONS, strict=True):
            planes = convolve(convolve(planes, first, 1), second, dilation, planes)
        summary = F.linear(planes.permute(0, 2, 3, 1), self.summary.to(SHORT_FLOAT))
        logits = F.pad(summary[..., 0], (0, STRIDE - SIZE, 0, STRIDE - SIZE)).view(-1, POINTS)
        features = summary.flatten(1, 2).relu()
        pooled = torch.cat([features.mean(1, dtype=torch.float32), features.max(1)[0] / 4], 1)
        return self.value(pooled)[:, 0], logits
