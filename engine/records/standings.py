"""What results add up to: leaderboard totals, a player's record, rivalries and ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Self

from openskill.models import PlackettLuce

from engine.days.calendar import Streak
from engine.kinds import Outcome, Result

DUELS_COUNTED_A_DAY = 3
"""How many duels a day count between two players, so that friends cannot trade wins."""
RACE_WINS_COUNTED_A_DAY = 3
DUELS_TO_ESTABLISH, OPPONENTS_TO_ESTABLISH = 5, 3
"""A rating is provisional until it rests on this many duels and different opponents.

Otherwise one obliging friend could have made it.
"""

_MODEL = PlackettLuce()
_START_RATING = 1000
_RATING_PER_MU = 40


class Leaderboard(StrEnum):
    """What players are ranked by."""

    SOLO = "solo"
    DUELS = "duels"
    RATING = "rating"
    DAILY = "daily"
    RACES = "races"
    PUZZLES = "puzzles"

    @property
    def has_periods(self) -> bool:
        """Whether the leaderboard is also kept by month, week and channel. Ratings are not."""
        return self is not Leaderboard.RATING


@dataclass(frozen=True, slots=True)
class Total:
    """A player's line on a leaderboard. The highest `score` leads, then the lowest `tiebreak`."""

    score: int = 0
    tiebreak: int = 0
    games: int = 1
    draws: int = 0
    losses: int = 0
    provisional: bool = False

    @property
    def earns_a_rank(self) -> bool:
        """Whether this puts a player on a leaderboard. It takes points, a win or a drawn duel."""
        return bool(self.score or self.draws)


def solo_total(result: Result) -> Total:
    return Total(score=result.points, losses=int(result.outcome is Outcome.LOSS))


def daily_total(result: Result, guesses: int) -> Total:
    return Total(1, tiebreak=guesses) if result.outcome is Outcome.WIN else Total(losses=1)


def duel_total(outcome: Outcome) -> Total:
    return Total(
        score=int(outcome is Outcome.WIN),
        draws=int(outcome is Outcome.DRAW),
        losses=int(outcome is Outcome.LOSS),
    )


@dataclass(frozen=True, slots=True)
class Tally:
    """Duels won, drawn and lost."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def after(self, outcome: Outcome) -> "Tally":
        one = duel_total(outcome)
        return Tally(self.wins + one.score, self.draws + one.draws, self.losses + one.losses)


@dataclass(frozen=True, slots=True)
class Record:
    """A player's statistics on one server. `wins_by_guesses` counts solo wins by their length."""

    solo_games: int = 0
    streak: Streak = field(default_factory=Streak)
    wins_by_guesses: Mapping[int, int] = field(default_factory=dict)
    duels: Tally = field(default_factory=Tally)
    races: int = 0
    race_wins: int = 0
    race_day: date = date.min
    race_wins_that_day: int = 0
    best_puzzle_streak: int = 0

    @property
    def solo_wins(self) -> int:
        return sum(self.wins_by_guesses.values())

    def after_solo(self, outcome: Outcome, used: int) -> Self:
        won = outcome is Outcome.WIN
        wins = dict(self.wins_by_guesses)
        if won:
            wins[used] = wins.get(used, 0) + 1
        return replace(
            self,
            solo_games=self.solo_games + 1,
            streak=self.streak.after(won),
            wins_by_guesses=wins,
        )

    @property
    def last_race_win_counts(self) -> bool:
        return self.race_wins_that_day <= RACE_WINS_COUNTED_A_DAY

    def after_race(self, day: date, *, won: bool, ranked: bool) -> Self:
        """Count a race. Only a win in a `ranked` one uses up one of the day's counted wins."""
        earlier = self.race_wins_that_day if day == self.race_day else 0
        return replace(
            self,
            races=self.races + 1,
            race_wins=self.race_wins + won,
            race_day=day,
            race_wins_that_day=earlier + (won and ranked),
        )

    def after_duel(self, outcome: Outcome) -> Self:
        return replace(self, duels=self.duels.after(outcome))


@dataclass(frozen=True, slots=True)
class Rivalry:
    """One player's duels against another. Each counted duel takes one of a day's few slots."""

    tally: Tally = field(default_factory=Tally)
    day: date = date.min
    duels_that_day: int = 0
    rated: bool = False
    """Whether the two have had a rated duel since the leaderboards were last reset."""

    def has_room(self, day: date, earlier: int) -> bool:
        """Whether a slot is free, given `earlier` ones taken before either deleted their data."""
        return earlier + (self.duels_that_day if day == self.day else 0) < DUELS_COUNTED_A_DAY

    def with_slot_taken(self, day: date) -> Self:
        return replace(
            self, day=day, duels_that_day=self.duels_that_day + 1 if day == self.day else 1
        )

    def with_slot_returned(self, day: date) -> Self:
        return replace(self, duels_that_day=max(0, self.duels_that_day - (day == self.day)))

    def after(self, outcome: Outcome, *, rated: bool) -> Self:
        return replace(self, tally=self.tally.after(outcome), rated=self.rated or rated)


@dataclass(frozen=True, slots=True)
class Rating:
    """OpenSkill's estimate of a player's strength (`mu`) and its doubt (`sigma`)."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    duels: int = 0
    established: bool = False

    @property
    def shown(self) -> int:
        """The rating that players see. It ignores `sigma`, so a win always raises it."""
        return round(_START_RATING + _RATING_PER_MU * (self.mu - _MODEL.mu))


def rate(
    ratings: list[Rating], results: Sequence[Result], opponents: Sequence[int]
) -> list[Rating]:
    """The players' ratings after a game. `opponents` counts each one's rated opponents."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(result.rank) for result in results]
    rated = []
    for old, (new,), faced in zip(ratings, _MODEL.rate(teams, ranks=ranks), opponents, strict=True):
        proven = old.duels + 1 >= DUELS_TO_ESTABLISH and faced >= OPPONENTS_TO_ESTABLISH
        rated.append(Rating(new.mu, new.sigma, old.duels + 1, old.established or proven))
    return rated
