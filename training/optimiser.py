"""Muon for a network's stack of hidden layers, and AdamW for the rest."""

import torch
from kernels import GPU
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.03
ADAM_SHARE = 0.4


def orthogonalised(matrices: Tensor) -> Tensor:
    """Each matrix with its singular values brought near 1, by Newton-Schulz steps."""
    x = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    x = x.bfloat16() if GPU else x
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.float()


class Optimiser:
    """Its rate is a tensor, so that it can change under a recorded step."""

    def __init__(self, network: nn.Module, stack: Tensor) -> None:
        self.network = network
        self.stack = stack
        self.velocity = torch.zeros_like(stack)
        self.rate = torch.tensor(0.0)
        self.adam = torch.optim.AdamW(
            [p for p in network.parameters() if p is not stack],
            lr=torch.tensor(0.0),
            betas=(0.9, 0.98),
            weight_decay=0.01,
            fused=True,
            capturable=GPU,
        )

    def set_rate(self, rate: float) -> None:
        self.rate.fill_(rate)
        self.adam.param_groups[0]["lr"].fill_(ADAM_SHARE * rate)

    def descend(self, loss: Tensor) -> None:
        self.network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        self.adam.step()
        gradient = self.stack.grad
        assert gradient is not None
        with torch.no_grad():
            self.velocity.lerp_(gradient, 1 - MOMENTUM)
            update = orthogonalised(gradient.lerp(self.velocity, MOMENTUM).flatten(2))
            decay = WEIGHT_DECAY * self.stack
            self.stack.sub_(self.rate * (update.view_as(self.stack) + decay))
