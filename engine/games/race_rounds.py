"""One round of a race, and the standings that several add up to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.games.race_view import Ranking
from engine.targets import Target


@dataclass(frozen=True, slots=True)
class Run:
    """One racer's guesses in a round. `seconds` runs from the round's start to the last guess."""

    target: Target
    seconds: float


@dataclass(frozen=True, slots=True)
class Round:
    """A secret and, by seat, the runs of those who have guessed at it."""

    secret: str = field(repr=False)
    runs: Mapping[int, Run] = field(default_factory=dict)

    def points(self, seat: int) -> int:
        return self.runs[seat].target.duel_points if seat in self.runs else 0

    def seconds(self, seat: int, limit: float) -> float:
        """The time that a racer took. A round that they missed or failed counts as `limit`."""
        run = self.runs.get(seat)
        return run.seconds if run and run.target.solved else limit

    def finished(self, seat: int) -> bool:
        return seat in self.runs and self.runs[seat].target.over


def rankings(rounds: Sequence[Round], seats: Iterable[int], limit: float) -> tuple[Ranking, ...]:
    """Rank racers by the most points, and then the least time. Tied racers share a rank."""
    totals = sorted(
        (
            -sum(each.points(seat) for each in rounds),
            sum(each.seconds(seat, limit) for each in rounds),
            seat,
        )
        for seat in seats
    )
    first_with: dict[tuple[int, float], int] = {}
    return tuple(
        Ranking(
            seat=seat,
            rank=first_with.setdefault((minus_points, seconds), number),
            points=-minus_points,
            seconds=seconds,
            gained=rounds[-1].points(seat),
        )
        for number, (minus_points, seconds, seat) in enumerate(totals, start=1)
    )
