"""Games against a code that the bot picked: solo, team and daily."""

import math
from dataclasses import dataclass, replace
from typing import Self

from engine.digits import GUESS_CHOICES, NO_LIMIT, DigitRules, Mode
from engine.errors import GameOver, Refusal, require_between
from engine.games import DAY, Kind, Outcome, Phase, Stop
from engine.puzzles import CodePuzzle, CodeView

IDLE_LIMIT = DAY
TEAM_PAUSE = 30
"""Seconds before one member of a team may guess twice running."""

_POINT_FACTOR = {Mode.SCORE: 10, Mode.CLUES: 5}


def solo_rules(
    mode: Mode, digits: int, guesses: int | None, usual_guesses: int | None = None
) -> DigitRules:
    """The rules for what a player asked for, where `guesses` may be `NO_LIMIT` or unsaid.

    Unsaid means no limit in clues mode, and in score mode `usual_guesses` or else par.
    """
    if guesses is not None:
        require_between("Guesses", guesses, GUESS_CHOICES)
    elif mode is Mode.SCORE:
        guesses = DigitRules(mode, digits).par if usual_guesses is None else usual_guesses
    return DigitRules(mode, digits, None if guesses == NO_LIMIT else guesses)


@dataclass(frozen=True, slots=True)
class SoloView:
    """What anybody may know of a solo, team or daily game."""

    puzzle: CodeView
    guessers: tuple[int, ...]
    hinted: bool
    phase: Phase
    stop: Stop | None
    points: int


@dataclass(frozen=True, slots=True)
class Solo:
    """One code. Whoever started the game has seat 0; a team's other guessers take further seats."""

    kind: Kind
    puzzle: CodePuzzle
    guessers: tuple[int, ...] = ()
    guessed_at: float = 0.0
    hinted: bool = False
    stop: Stop | None = None

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.stop or self.puzzle.over else Phase.GUESSING

    @property
    def guesses_made(self) -> int:
        return len(self.puzzle.guesses)

    @property
    def progress(self) -> tuple[Phase, int]:
        """What must change for the clock to restart. A hint buys no time."""
        return self.phase, self.guesses_made

    @property
    def time_limit(self) -> int:
        return IDLE_LIMIT

    @property
    def outcome(self) -> Outcome | None:
        """None while in play, and for a game that was called off or left before any guess."""
        if self.phase is not Phase.OVER or self.stop is Stop.CALLED_OFF or not self.puzzle.guesses:
            return None
        return Outcome.WIN if self.puzzle.solved else Outcome.LOSS

    @property
    def points(self) -> int:
        if self.kind is not Kind.SOLO or self.hinted or not self.puzzle.solved:
            return 0
        rules, used = self.puzzle.rules, len(self.puzzle.guesses)
        return (2 * rules.par - used if used <= rules.par else 1) * _POINT_FACTOR[rules.mode]

    def require_guesser(self, seat: int, now: float) -> None:
        """Refuse unless `seat` may guess now."""
        self._require_open()
        wait = math.ceil(self.guessed_at + TEAM_PAUSE - now)
        if self.kind is Kind.TEAM and self.guessers[-1:] == (seat,) and wait > 0:
            raise Refusal(
                f"You made the last guess. Let somebody else have a go, or try again in {wait} s."
            )

    def guess(self, text: str, seat: int = 0, now: float = 0.0) -> Self:
        self.require_guesser(seat, now)
        puzzle = self.puzzle.guess(text)
        return replace(self, puzzle=puzzle, guessers=(*self.guessers, seat), guessed_at=now)

    def take_hint(self) -> Self:
        self._require_open()
        if self.kind is Kind.DAILY:
            raise Refusal("The daily code has no hints. Review it once you have finished.")
        return replace(self, hinted=True)

    def give_up(self, seat: int, *, manager: bool) -> Self:
        self._require_open()
        if seat != 0 and not manager:
            raise Refusal("Only its starter or a server manager can give up a team game. Ask them.")
        return self.stopped(Stop.GAVE_UP)

    def stopped(self, why: Stop) -> Self:
        self._require_open()
        return replace(self, stop=why)

    def view(self) -> SoloView:
        puzzle = self.puzzle.view(reveal=self.stop is not None)
        return SoloView(puzzle, self.guessers, self.hinted, self.phase, self.stop, self.points)

    def _require_open(self) -> None:
        if self.phase is Phase.OVER:
            raise GameOver
