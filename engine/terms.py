"""The terms that a challenger proposes for a duel."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from engine.advice import Level
from engine.codes import CodeRules
from engine.digits import DEFAULT_DIGITS, require_guesses
from engine.errors import Refusal, require_between
from engine.games import DAY, MINUTE
from engine.phrases import ENGLISH, N_
from engine.puzzles import Rules
from engine.words import PAR, WordRules

ROUNDS = range(1, 26)
DEFAULT_ROUNDS = 3
CHALLENGE_PAUSE = 10 * MINUTE
"""Seconds before a member who did not accept may be challenged again by the same player."""
MOST_UNACCEPTED = 3
"""The members whom one player may challenge in that time without being accepted."""


class DuelGame(StrEnum):
    """What a challenger can ask the secrets to be, and how guesses are answered."""

    WORDS = "words"
    DICTIONARY = "dictionary"
    SCORE = "score"
    CLUES = "clues"


class Pace(StrEnum):
    """How long each step of a duel may take."""

    LIVE = "live"
    SLOW = "slow"

    @property
    def seconds(self) -> int:
        return 15 * MINUTE if self is Pace.LIVE else DAY


class Stakes(Enum):
    """What a duel does to the leaderboards."""

    RATED = auto()
    FREE_LETTERS = auto()
    """It counts as a win, a draw or a loss, but moves no rating."""
    FEW_GUESSES = auto()
    """The same, as luck would decide it."""
    OVER_THE_LIMIT = auto()
    """The pair have had their counted duels for the day."""
    PRACTICE = auto()
    """Against the computer."""


def require_rounds(rounds: int, allowed: range = ROUNDS) -> None:
    require_between(rounds, allowed, N_("Rounds must be a whole number from {least} to {most}."))


@dataclass(frozen=True, slots=True)
class Terms:
    """`rules` are those of every turn. `level` is set when the computer has seat 1."""

    rules: Rules = WordRules()  # noqa: RUF009 (it is frozen)
    rounds: int = DEFAULT_ROUNDS
    pace: Pace = Pace.LIVE
    level: Level | None = None

    def __post_init__(self) -> None:
        require_rounds(self.rounds)
        if self.rules.guesses is not None:
            require_guesses(self.rules.guesses)

    def export(self) -> dict[str, Any]:
        rules = self.rules.export()
        game = rules.pop("mode")
        return {
            "game": game,
            **rules,
            "rounds": self.rounds,
            "pace": self.pace,
            "level": self.level,
        }

    def stakes(self, *, counts: bool, rated_if_fixed: bool = False) -> Stakes:
        if self.level:
            return Stakes.PRACTICE
        if not counts:
            return Stakes.OVER_THE_LIMIT
        guesses = self.rules.guesses or 0
        if rated_if_fixed and guesses:
            return Stakes.RATED
        if not self.rules.has_solver:
            return Stakes.FREE_LETTERS
        return Stakes.RATED if guesses >= self.rules.fewest_rated else Stakes.FEW_GUESSES


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a challenger asked for; None where they did not say."""

    game: DuelGame | None = None
    rounds: int = DEFAULT_ROUNDS
    guesses: int | None = None
    digits: int | None = None
    pace: Pace = Pace.LIVE
    level: Level | None = None

    def terms(
        self,
        *,
        against_computer: bool,
        usual_digits: int = DEFAULT_DIGITS,
        language: str = ENGLISH,
        free_words: bool = True,
    ) -> Terms:
        """Fill in the defaults, and refuse options that do not go together."""
        if self.level and not against_computer:
            raise Refusal("A level is for duels against me. Leave it out, or challenge me instead.")
        usual = DuelGame.WORDS if free_words else DuelGame.DICTIONARY
        game = self.game or (DuelGame.SCORE if against_computer else usual)
        level = (self.level or Level.NORMAL) if against_computer else None
        return Terms(
            self._rules(game, usual_digits, language, level), self.rounds, self.pace, level
        )

    def _rules(
        self, game: DuelGame, usual_digits: int, language: str, level: Level | None
    ) -> Rules:
        if game in (DuelGame.SCORE, DuelGame.CLUES):
            asked = CodeRules(
                game, usual_digits if self.digits is None else self.digits, self.guesses
            )
            return CodeRules(asked.mode, asked.digits, asked.guesses or asked.par)
        if self.digits is not None:
            raise Refusal(
                "The `digits` option is for `score` and `clues`. Remove it, or change `game`."
            )
        if game is DuelGame.WORDS and not level:
            return WordRules(self.guesses)
        return WordRules(PAR if self.guesses is None else self.guesses, language)
