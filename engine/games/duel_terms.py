"""The terms that a challenger proposes for a duel."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any

from engine.advice import Level
from engine.codes.digits import Mode, require_guesses
from engine.errors import Refusal, require_between
from engine.kinds import DAY, MINUTE
from engine.phrases import N_
from engine.targets import Rules
from engine.targets.modes import AnyMode, GameDefaults, rules_for
from engine.targets.word import WordMode, WordRules

ROUNDS = range(1, 26)
DEFAULT_ROUNDS = 1
CHALLENGE_PAUSE = 10 * MINUTE
"""Seconds before a member who did not accept may be challenged again by the same player."""
MOST_UNACCEPTED = 3
"""How many unaccepted challenges one player may make within `CHALLENGE_PAUSE`."""


class Pace(StrEnum):
    """How long each step of a duel may take."""

    LIVE = "live"
    SLOW = "slow"
    DAYS = "days"

    @property
    def seconds(self) -> int:
        match self:
            case Pace.LIVE:
                return 15 * MINUTE
            case Pace.SLOW:
                return DAY
            case Pace.DAYS:
                return 3 * DAY

    @property
    def remind_before(self) -> float | None:
        """The seconds left when a player is reminded of their turn. None at a quick pace."""
        return self.seconds / 10 if self.seconds >= DAY else None


class Stakes(Enum):
    """What a duel does to the leaderboards."""

    RATED = auto()
    FREE_LETTERS = auto()
    """A duel of made-up words counts as a win, a draw or a loss, but moves no rating."""
    FEW_GUESSES = auto()
    """The duel counts but moves no rating, as it has so few guesses that luck would decide it."""
    OVER_THE_LIMIT = auto()
    """The pair have had their counted duels for the day."""
    PRACTICE = auto()
    """The duel is against the computer, and does not count."""
    FRIENDLY = auto()
    """The duel is played where the bot is not present, so there is no leaderboard."""


def require_rounds(rounds: int, allowed: range = ROUNDS) -> None:
    require_between(rounds, allowed, N_("Rounds must be a whole number from {least} to {most}."))


@dataclass(frozen=True, slots=True)
class Terms:
    """A duel's terms. `rules` apply to every turn, and `level` is set against the computer."""

    rules: Rules = WordRules()  # noqa: RUF009 (it is frozen)
    rounds: int = DEFAULT_ROUNDS
    pace: Pace = Pace.LIVE
    level: Level | None = None
    at_once: bool = False
    """Whether a round's two secrets are set and broken at the same time, and not by turns."""

    def __post_init__(self) -> None:
        require_rounds(self.rounds)
        if self.rules.guesses is not None:
            require_guesses(self.rules.guesses)

    @property
    def rewards_speed(self) -> bool:
        """Whether being first to break a code can decide the duel."""
        return self.at_once and self.pace is Pace.LIVE and not self.level

    def for_new_duel(self) -> "Terms":
        """These terms as a duel is now played: codes at once, and words by turns."""
        return replace(self, at_once=not isinstance(self.rules, WordRules))

    def export(self) -> dict[str, Any]:
        rules = self.rules.export()
        game = rules.pop("mode")
        return {
            "game": game,
            **rules,
            "rounds": self.rounds,
            "pace": self.pace,
            "level": self.level,
            "at_once": self.at_once,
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
    """The options that a challenger gave. None stands for one that they left out."""

    mode: AnyMode | None = None
    rounds: int = DEFAULT_ROUNDS
    guesses: int | None = None
    digits: int | None = None
    pace: Pace = Pace.LIVE
    level: Level | None = None

    def terms(self, defaults: GameDefaults, *, against_computer: bool) -> Terms:
        """Fill in the defaults, and refuse options that do not go together."""
        if self.level and not against_computer:
            raise Refusal("A level is for duels against me. Leave it out, or challenge me instead.")
        mode = self.mode or (WordMode.FREE if defaults.free_words else WordMode.DICTIONARY)
        if against_computer:  # the computer cannot guess made-up words
            mode = WordMode.DICTIONARY if self.mode is WordMode.FREE else self.mode or Mode.SCORE
        rules = rules_for(mode, self.digits, defaults)
        guesses = rules.par if self.guesses is None and rules.has_solver else self.guesses
        level = (self.level or Level.NORMAL) if against_computer else None
        return Terms(replace(rules, guesses=guesses), self.rounds, self.pace, level).for_new_duel()
