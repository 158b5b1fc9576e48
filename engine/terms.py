"""The terms that a challenger proposes for a duel."""

from dataclasses import dataclass
from enum import StrEnum

from engine.advice import Level
from engine.digits import ALLOWANCES, DEFAULT_DIGITS, DigitRules
from engine.errors import Refusal, require_between
from engine.games import DAY, MINUTE

ROUNDS = range(1, 26)
DEFAULT_ROUNDS = 3
CHALLENGE_PAUSE = 10 * MINUTE
"""Seconds before a member who did not accept may be challenged again by the same player."""


class DuelGame(StrEnum):
    """What the secrets of a duel are, and how guesses are answered."""

    WORDS = "words"
    SCORE = "score"
    CLUES = "clues"


class Pace(StrEnum):
    """How long each step of a duel may take."""

    LIVE = "live"
    SLOW = "slow"

    @property
    def seconds(self) -> int:
        return 15 * MINUTE if self is Pace.LIVE else DAY


@dataclass(frozen=True, slots=True)
class Terms:
    """`guesses` is None when each setter chooses; `level` is set when the computer has seat 1."""

    game: DuelGame = DuelGame.WORDS
    rounds: int = DEFAULT_ROUNDS
    guesses: int | None = None
    digits: int | None = None
    pace: Pace = Pace.LIVE
    level: Level | None = None

    def __post_init__(self) -> None:
        require_between("Rounds", self.rounds, ROUNDS)
        if self.guesses is not None:
            require_between("Guesses", self.guesses, ALLOWANCES)

    @property
    def rules(self) -> DigitRules | None:
        """The rules of each turn of a digit duel; None for words."""
        return None if self.digits is None else DigitRules(self.game, self.digits, self.guesses)

    @property
    def rated(self) -> bool:
        return self.guesses is not None and self.level is None


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a challenger asked for; None where they did not say."""

    game: DuelGame | None = None
    rounds: int = DEFAULT_ROUNDS
    guesses: int | None = None
    digits: int | None = None
    pace: Pace = Pace.LIVE
    level: Level | None = None

    def terms(self, *, against_computer: bool, usual_digits: int = DEFAULT_DIGITS) -> Terms:
        """Fill in the defaults, and refuse options that do not go together."""
        if self.level and not against_computer:
            raise Refusal("A level is for duels against me. Leave it out, or challenge me instead.")
        game = self.game or (DuelGame.SCORE if against_computer else DuelGame.WORDS)
        if game is DuelGame.WORDS:
            if against_computer:
                raise Refusal("I only play with digits. Choose the game score or clues.")
            if self.digits is not None:
                raise Refusal("A word duel has no digits. Choose the game score or clues.")
            return Terms(game, self.rounds, self.guesses, None, self.pace)
        rules = DigitRules(game, usual_digits if self.digits is None else self.digits, self.guesses)
        level = (self.level or Level.NORMAL) if against_computer else None
        return Terms(game, self.rounds, rules.guesses or rules.par, rules.digits, self.pace, level)
