"""Thousands of games played at once by the teacher, which learns from them as they end."""

import copy
import time
from dataclasses import dataclass

import torch
from kernels import CELLS, GPU, SIZE, blank_positions, call, library, recorded
from optimiser import Optimiser
from teacher import PLANES, Teacher, Verdicts, divergences, planes_of
from torch import Tensor
from tqdm import tqdm

GAMES = 4096 if GPU else 32
BATCH = 1024 if GPU else 32
REPLAY_CAPACITY = 400 * GAMES
STEPS_A_CYCLE = 64
REUSE = 4  # How often a sample is trained on, on average.
VALUE_WEIGHT = 3.0


@dataclass(frozen=True)
class Round:
    """A stretch of self-play. The learning rate falls in a straight line."""

    seconds: float
    first_rate: float
    last_rate: float


def symmetries() -> Tensor:
    """The eight ways to turn and mirror the board, as orders of its cells."""
    grid = torch.arange(CELLS).view(SIZE, SIZE)
    return torch.stack([g.rot90(turns).flatten() for g in (grid, grid.T) for turns in range(4)])


def random_openings(teacher: Teacher, seed: int) -> tuple[Tensor, Tensor]:
    """Random clusters of stones, and their values."""
    openings = blank_positions(GAMES)
    call("deal", GAMES, seed, openings)
    return openings, teacher.judge(openings)[1]


class SelfPlay:
    """The games in progress and the samples from those that ended."""

    def __init__(self, teacher: Teacher, seed: int) -> None:
        self.teacher = teacher
        self.seed = seed
        self.games = torch.zeros(GAMES, library().game_bytes(), dtype=torch.uint8)
        self.leaves = blank_positions(GAMES)
        self.positions = blank_positions(REPLAY_CAPACITY)
        self.policies = torch.zeros(REPLAY_CAPACITY, CELLS)
        self.values = torch.zeros(REPLAY_CAPACITY)
        self.written = torch.zeros(1, dtype=torch.int64)
        self.symmetries = symmetries()

    def play(self) -> list[Verdicts]:
        """Advances every game a little. Returns what the teacher judged on the way."""
        self.seed += 1
        openings, values = random_openings(self.teacher, self.seed)
        fairness = torch.exp(-((values / 0.3) ** 2)) + 0.02
        openings = openings[torch.multinomial(fairness, GAMES, replacement=True)]
        replay = (self.positions, self.policies, self.values, self.written, REPLAY_CAPACITY)
        judged = []
        for _ in range(STEPS_A_CYCLE):
            policies, values = self.teacher.judge(self.leaves)
            judged.append((self.leaves.clone(), policies.half(), values))
            games = (GAMES, self.games, self.seed, self.leaves)
            call("advance", *games, policies, values, openings, GAMES, *replay)
        return judged

    def batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """Random samples under random symmetries: planes, policy logits and values."""
        picks = torch.randint(1 << 40, (BATCH,)) % self.written.clamp(1, REPLAY_CAPACITY)
        order = self.symmetries[torch.randint(8, (BATCH,))]
        planes = planes_of(self.positions[picks])
        planes = planes.gather(1, order.unsqueeze(2).expand(-1, -1, PLANES))
        return planes, self.policies[picks].gather(1, order), self.values[picks]


def improve(teacher: Teacher, plan: Round, seed: int, first_samples: int) -> None:
    """Plays one round; learning starts at `first_samples`.

    The teacher that plays is a running average of the one that learns.
    """
    games = SelfPlay(teacher, seed)
    learner = copy.deepcopy(teacher)
    optimiser = Optimiser(learner, learner.stack)
    losses = torch.zeros(2)

    def learn() -> None:
        planes, policy, value = games.batch()
        now = divergences(learner(planes), policy, value)
        optimiser.descend(now[0] + VALUE_WEIGHT * now[1])
        with torch.no_grad():
            losses.lerp_(now, 0.02)
            for average, newest in zip(teacher.parameters(), learner.parameters(), strict=True):
                average.lerp_(newest, 0.02)

    games.play()
    step = recorded(learn)
    steps, start = 0, time.monotonic()
    with tqdm(total=round(plan.seconds), desc="self-play", unit="s", mininterval=2) as bar:
        while (elapsed := time.monotonic() - start) < plan.seconds:
            games.play()
            samples = int(games.written)
            rate = plan.first_rate + (plan.last_rate - plan.first_rate) * elapsed / plan.seconds
            while steps * BATCH < REUSE * (samples - first_samples):
                steps += 1
                optimiser.set_rate(rate * min(1, steps / 100))
                step()
            policy, value = losses.tolist()
            bar.set_postfix(samples=samples, policy=policy, value=value, refresh=False)
            bar.update(int(elapsed) - bar.n)


def lessons(teacher: Teacher, cycles: int) -> Verdicts:
    """Every position that the teacher's search meets in a stretch of self-play."""
    games = SelfPlay(teacher, 0)
    judged = [v for _ in tqdm(range(cycles), desc="lessons", mininterval=2) for v in games.play()]
    positions, policies, values = (torch.cat(parts) for parts in zip(*judged, strict=True))
    return positions, policies, values
