"""Gradient descent on the cards in a memory."""

import copy
from collections.abc import Callable
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from cards import DEVICE, SHORT_FLOAT, Lessons, Memory, sensible_only
from torch import Tensor, nn

WARM_UP_STEPS = 100
MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
# What one step adds to the running mean of the weights, which judges better than the latest.
MEAN_SHARE = 0.01


@dataclass
class Plan:
    batch: int
    # For stacks of matrices, which learn by Muon, and for all else, which learns by Adam.
    matrix_rate: float
    other_rate: float
    # The share of those rates that is left at the end.
    last_rate: float
    # The value's loss counts so many times as much as the policy's.
    value_weight: float


def orthogonalised(matrices: Tensor) -> Tensor:
    """With all singular values near 1, by Muon's Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    result: Tensor = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(SHORT_FLOAT)
    for _ in range(5):
        gram = result @ result.mT
        factor = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        result = torch.baddbmm(result, factor, result, beta=3.4445)
    return result


def losses(network: nn.Module, lessons: Lessons) -> Tensor:
    """How far the value and the policy are from the lessons, in nats."""
    points, shares, chances = lessons
    values, logits = network(points)
    entropy = -torch.xlogy(chances, chances) - torch.xlogy(1 - chances, 1 - chances)
    value = F.binary_cross_entropy_with_logits(values, chances) - entropy.mean()
    surprise = -sensible_only(logits, points).log_softmax(1)
    policy = (shares * surprise + torch.xlogy(shares, shares)).sum(1).mean()
    return torch.stack([value, policy])


class Learner:
    def __init__(self, network: nn.Module, plan: Plan, compiles: bool = False) -> None:
        self.network, self.plan, self.steps = network.to(DEVICE), plan, 0
        self.mean = copy.deepcopy(network).requires_grad_(False)
        parameters = list(network.parameters())
        self.stacks = [(part, torch.zeros_like(part)) for part in parameters if part.dim() == 3]
        others = [part for part in parameters if part.dim() != 3]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), eps=1e-10, fused=True)
        self.losses: Callable[[nn.Module, Lessons], Tensor] = losses
        if compiles and DEVICE.type == "cuda":
            self.losses = torch.compile(losses, dynamic=False)

    def learn(self, memory: Memory, samples: int, done: float) -> list[float]:
        """Returns the mean losses. `done` is the part of the whole course that came before."""
        batch, sums = min(self.plan.batch, samples), torch.zeros(2, device=DEVICE)
        for _ in range(samples // batch):
            loss = self.losses(self.network, memory.draw(batch))
            torch.autograd.backward(self.plan.value_weight * loss[0] + loss[1])
            self.steps += 1
            warmth = min(self.steps / WARM_UP_STEPS, 1)
            self.descend(warmth * (1 - done * (1 - self.plan.last_rate)))
            sums += loss.detach()
        return (sums / (samples // batch)).tolist()

    @torch.no_grad()
    def descend(self, share: float) -> None:
        rate = share * self.plan.matrix_rate
        for stack, momentum in self.stacks:
            assert stack.grad is not None
            momentum.lerp_(stack.grad, 1 - MOMENTUM)
            change = orthogonalised(stack.grad.lerp_(momentum, MOMENTUM))
            stack.mul_(1 - rate * WEIGHT_DECAY).sub_(change, alpha=rate)
        self.adam.param_groups[0]["lr"] = share * self.plan.other_rate
        self.adam.step()
        self.network.zero_grad()
        for mean, latest in zip(self.mean.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(latest, MEAN_SHARE)
