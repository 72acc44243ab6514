"""Positions with verdicts, as `card.rs` lays them out, and the lines of their boards."""

from typing import NamedTuple

import torch
from torch import Tensor

SIZE = 15
STRIDE = 16
POINTS = STRIDE * STRIDE
MOVES = 32
CARD_BYTES = POINTS + MOVES + 4 * MOVES + 4
OWN, OTHER, SENSIBLE = 1, 2, 4
POINT_BITS = 7
HEADS = 4

REACH = 4
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
# The ways to fill the points on one side of a point, up to the edge: 1 + 3 + 9 + 27 + 81.
ARMS = 121
# What a point of an arm holds, as a digit of the arm's number.
OFF_BOARD, EMPTY, OWN_STONE, OTHER_STONE = range(4)

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# It holds whole numbers up to 256 exactly, which is all that sums along lines need.
SHORT_FLOAT = torch.bfloat16 if DEVICE.type == "cuda" else torch.float32


class Lessons(NamedTuple):
    points: Tensor
    shares: Tensor
    chances: Tensor


def on_board() -> Tensor:
    index = torch.arange(POINTS)
    return (index % STRIDE < SIZE) & (index // STRIDE < SIZE)


def neighbours() -> Tensor:
    """1 where a point has another so far away: by arm, direction, distance, point and other."""
    steps = torch.tensor([DIRECTIONS, [(-x, -y) for x, y in DIRECTIONS]])
    offsets = steps[:, :, None] * torch.arange(1, REACH + 1)[:, None]
    index = torch.arange(POINTS)
    places = torch.stack([index % STRIDE, index // STRIDE], 1)
    gaps = places[None] - places[:, None]
    matches = (gaps == offsets[:, :, :, None, None]).all(-1)
    return (matches & on_board() & on_board()[:, None]).float()


def arm_matrix() -> Tensor:
    """Turns the digits of the points into arm numbers: by arm, direction and point, and by digit."""
    powers = 3.0 ** torch.arange(REACH)
    return (neighbours() * powers[:, None, None]).sum(2)


def digits(points: Tensor) -> Tensor:
    """What each point holds. The matrix of arms passes over those that are off the board."""
    return (EMPTY + (points & (OWN | OTHER))).to(SHORT_FLOAT)


def pattern_digits() -> Tensor:
    """The nine points of each pattern, which is `ahead * ARMS + behind`. The middle is empty."""
    rest, arm = torch.arange(ARMS), []
    for _ in range(REACH):
        arm.append(torch.where(rest > 0, (rest - 1) % 3 + 1, OFF_BOARD))
        rest = ((rest - 1) // 3).clamp(min=0)
    arms = torch.stack(arm, 1)
    ahead, behind = arms.repeat_interleave(ARMS, 0), arms.repeat(ARMS, 1)
    return torch.cat([behind.flip(1), torch.full((ARMS * ARMS, 1), EMPTY), ahead], 1)


def symmetries() -> Tensor:
    """For each of the eight ways to turn the board, where each byte of a card's board comes from."""
    grid = torch.arange(POINTS).view(STRIDE, STRIDE)
    turned = grid.repeat(8, 1, 1)
    for way in range(8):
        board = grid[:SIZE, :SIZE].rot90(way)
        turned[way, :SIZE, :SIZE] = board if way < 4 else board.T
    return turned.flatten(1)


def sensible_only(logits: Tensor, points: Tensor) -> Tensor:
    return logits.float().masked_fill(points & SENSIBLE == 0, -1e4)


def write_verdicts(cards: Tensor, values: Tensor, logits: Tensor) -> None:
    points = cards[:, :POINTS]
    shares = sensible_only(logits, points).softmax(1).clamp(min=1e-12) * (points & SENSIBLE != 0)
    shares, moves = shares.topk(MOVES)
    numbers = torch.cat([shares, values.float().sigmoid()[:, None]], 1)
    cards[:, POINTS:] = torch.cat([moves.to(torch.uint8), numbers.view(torch.uint8)], 1)


class Memory:
    """The latest cards, up to a number."""

    def __init__(self, capacity: int) -> None:
        self.cards = torch.empty(capacity, CARD_BYTES, dtype=torch.uint8, device=DEVICE)
        self.symmetries = symmetries().to(DEVICE)
        self.added = 0

    def add(self, cards: Tensor) -> None:
        places = torch.arange(self.added, self.added + len(cards), device=DEVICE)
        self.cards[places % len(self.cards)] = cards
        self.added += len(cards)

    def draw(self, count: int) -> Lessons:
        """Some cards at random, each turned at random."""
        places = torch.randint(min(self.added, len(self.cards)), (count,), device=DEVICE)
        cards = self.cards[places]
        moves = cards[:, POINTS : POINTS + MOVES].long()
        numbers = cards[:, POINTS + MOVES :].contiguous().view(torch.float32)
        shares = torch.zeros(count, POINTS, device=DEVICE).scatter_add(1, moves, numbers[:, :MOVES])
        turns = self.symmetries[torch.randint(8, (count,), device=DEVICE)]
        return Lessons(cards.gather(1, turns), shares.gather(1, turns), numbers[:, MOVES])
