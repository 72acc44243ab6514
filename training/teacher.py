"""The residual network that learns by self-play, and that the engine's network imitates."""

import torch
from kernels import CELLS, GPU, SIZE, call
from torch import Tensor, nn
from torch.nn import functional

PLANES = 16
HEAD = 32
OCCUPIED = -1000.0
# Logits for each plane before any training, so that the first games are not aimless.
FIRST_GUESS = [0, 0, 0.3, 0.3, 1, 1.5, 1, 4, 0, 0, 0.2, 0.2, 0.7, 1, 1, 4]

# Positions, the teacher's policy for each, and its value.
Verdicts = tuple[Tensor, Tensor, Tensor]


def planes_of(positions: Tensor) -> Tensor:
    """The teacher's input, as [position, cell, plane]."""
    planes = torch.empty(len(positions), CELLS, PLANES, dtype=torch.uint8)
    call("teacher_planes", len(positions), positions, planes)
    return planes


def convolve(x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
    """relu(3x3 convolution + skip), as one kernel where no gradient is needed."""
    weight = weight.permute(0, 3, 1, 2)
    if GPU and not torch.is_grad_enabled():
        one = (1, 1)
        if skip is None:
            return torch.cudnn_convolution_relu(x, weight, bias, one, one, one, 1)
        return torch.cudnn_convolution_add_relu(x, weight, skip, 1, bias, one, one, one, 1)
    y = functional.conv2d(x, weight, bias, padding=1)
    return (y if skip is None else y.add_(skip)).relu_()


class Teacher(nn.Module):
    """Gives log-probabilities of the moves, and the logit of the mover's chance."""

    def __init__(self, blocks: int = 6, width: int = 96) -> None:
        super().__init__()
        self.stem = nn.Parameter(torch.randn(width, 3, 3, PLANES) / (9 * PLANES) ** 0.5 / 2)
        stack = torch.randn(2 * blocks, width, 3, 3, width) * (2 / (9 * width)) ** 0.5
        stack[1::2] *= 0.1
        self.stack = nn.Parameter(stack)
        self.biases = nn.Parameter(torch.zeros(2 * blocks + 1, width))
        self.head = nn.Linear(width, HEAD)
        self.policy = nn.Linear(HEAD, 1, bias=False)
        self.guess = nn.Parameter(torch.tensor(FIRST_GUESS))
        self.value = nn.Sequential(nn.Linear(2 * HEAD, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        fast = torch.bfloat16 if torch.is_grad_enabled() else torch.float16
        kind = fast if GPU else torch.float32
        inputs = planes.to(kind)
        stack, biases = self.stack.to(kind).unbind(), self.biases.to(kind).unbind()
        x = inputs.view(-1, SIZE, SIZE, PLANES).permute(0, 3, 1, 2)
        x = convolve(x, self.stem.to(kind), biases[-1], None)
        for i in range(0, len(stack), 2):
            inner = convolve(x, stack[i], biases[i], None)
            x = convolve(inner, stack[i + 1], biases[i + 1], x)
        with torch.autocast("cuda", kind, enabled=GPU, cache_enabled=False):
            head = self.head(x.permute(0, 2, 3, 1).flatten(1, 2)).relu()
            logits = self.policy(head).squeeze(2).float() + (inputs @ self.guess).float()
        pooled = torch.cat([head.mean(1), head.amax(1)], 1).float()
        occupied = planes[..., 0] + planes[..., PLANES // 2] > 0
        policy = logits.masked_fill(occupied, OCCUPIED).log_softmax(1)
        return policy, self.value(pooled).squeeze(1)

    @torch.no_grad()
    def judge(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        """The policy, and the value from -1 to 1."""
        policy, logit = self(planes_of(positions))
        return policy, torch.tanh(logit / 2)


def divergences(outputs: tuple[Tensor, Tensor], target_policy: Tensor, value: Tensor) -> Tensor:
    """How far a network is from target logits and a value from -1 to 1: two KL divergences."""
    policy, logit = outputs
    target = target_policy.softmax(1)
    chance = ((value + 1) / 2).clamp(1e-4, 1 - 1e-4)
    cross = functional.binary_cross_entropy_with_logits
    return torch.stack(
        [
            (torch.xlogy(target, target) - target * policy).sum(1).mean(),
            cross(logit, chance) - cross(chance.logit(), chance),
        ]
    )
