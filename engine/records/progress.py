"""How a player's games of one mode have gone, and how the solver does in that mode."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from engine.codes.digits import Mode
from engine.games.daily import DAILY_RULES
from engine.kinds import Kind
from engine.targets import Rules
from engine.targets.code import CodeRules
from engine.targets.modes import GameDefaults, rules_for

WORD, DAILY = "word", "daily"
LOSS = 0
"""Marks a loss in a list of results, where a win is given as its number of guesses."""
TREND_GAMES = 20
NOVICE_GAMES = 3
"""For this many of a player's first games of a mode, the board explains answers and points."""
MEANS_FILE = "solver_means.json"


class Track(NamedTuple):
    """Comparable games: a value of `/stats mode`, and the code's length (0 for words)."""

    mode: str
    digits: int

    @classmethod
    def of(cls, kind: Kind, rules: Rules) -> "Track":
        if not isinstance(rules, CodeRules):
            return cls(WORD, 0)
        return cls(DAILY if kind is Kind.DAILY else rules.mode.value, rules.digits)

    @classmethod
    def at_default_length(cls, mode: str, defaults: GameDefaults) -> "Track":
        """The track of a mode at the server's default length of code."""
        if mode in (WORD, DAILY):
            return cls(mode, 0 if mode == WORD else DAILY_RULES.digits)
        return cls.of(Kind.SOLO, rules_for(Mode(mode), None, defaults))

    @property
    def has_length(self) -> bool:
        """Whether this mode is played at other lengths too, each of which is counted apart."""
        return self.mode not in (WORD, DAILY) and len(Mode(self.mode).traits.par) > 1

    def solver_mean(self, language: str) -> float:
        """The guesses that the solver needs on average, as `scripts/means.py` measured them."""
        if self.mode == WORD:
            return _means()[WORD][language]
        return _means()[DAILY_RULES.mode if self.mode == DAILY else self.mode][str(self.digits)]


@dataclass(frozen=True, slots=True)
class Progress:
    """A player's results on one track, oldest first: the guesses of each win, or `LOSS`."""

    results: tuple[int, ...] = ()

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def won(self) -> int:
        return self.played - self.results.count(LOSS)

    @property
    def mean(self) -> float | None:
        """The average number of guesses in a win, or None if there is no win."""
        return sum(self.results) / won if (won := self.won) else None

    @property
    def wins_by_guesses(self) -> dict[int, int]:
        return {used: wins for used, wins in Counter(self.results).items() if used != LOSS}

    @property
    def trend(self) -> tuple["Progress", "Progress"] | None:
        """The last twenty games and the twenty before them, or None until forty are played."""
        if self.played < 2 * TREND_GAMES:
            return None
        latest = self.results[-2 * TREND_GAMES :]
        return Progress(latest[TREND_GAMES:]), Progress(latest[:TREND_GAMES])

    def is_beaten_by(self, result: int) -> bool:
        """Whether this result is a quicker win than all earlier ones. A first win is not."""
        return LOSS < result < min(self.wins_by_guesses, default=LOSS)


@cache
def _means() -> dict[str, dict[str, float]]:
    means: dict[str, dict[str, float]] = json.loads(
        files("engine.records").joinpath(MEANS_FILE).read_bytes()
    )
    return means
