"""A streak of puzzles: one after another, each answered once, until an answer is wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.codes.digits import Mode, contradicted, parse_guess
from engine.deduction import Puzzle
from engine.errors import GameOver, Offer, Refusal, TargetChanged
from engine.games.contract import CommonRules, State
from engine.kinds import (
    DAY,
    Cost,
    Event,
    Events,
    Fit,
    Kind,
    Outcome,
    Phase,
    Result,
    Stop,
    is_called_off,
)
from engine.phrases import N_
from engine.targets import TargetView
from engine.targets.code import CodeRules, CodeView
from engine.targets.context import NO_CONTEXT, Context


@dataclass(frozen=True, slots=True)
class PuzzleStreakView:
    """The latest puzzle of a streak. `target` has its clues, and its answer once it has ended."""

    phase: Phase
    stop: Stop | None
    turn: int
    solved: int
    target: CodeView
    wrong: str | None
    """The wrong answer that ended the streak, if one did."""
    contradicts: int | None
    """The index of the first clue that the wrong answer contradicts."""
    can_share: bool
    target_key: str
    private: bool = True
    guessers: tuple[int, ...] = ()

    @property
    def guesser(self) -> int | None:
        return 0 if self.phase is Phase.GUESSING else None

    def target_of(self, turn: int) -> TargetView:
        return self.target


@dataclass(frozen=True, slots=True)
class PuzzleStreak(CommonRules):
    """The puzzles dealt so far, and the player's answers. Only the last answer can be wrong."""

    puzzles: tuple[Puzzle, ...]
    answers: tuple[str, ...] = ()
    stop: Stop | None = None
    shared: bool = False
    restored: bool = False
    """Whether the streak came back from a backup, so that old boards may show other puzzles."""

    kind = Kind.PUZZLE
    time_limit = 7 * DAY

    @property
    def turn(self) -> int:
        return len(self.puzzles) - 1

    @property
    def rules(self) -> CodeRules:
        """The latest puzzle as a game of `score`: each clue is a guess made, and one is left."""
        puzzle = self.puzzles[-1]
        return CodeRules(Mode.SCORE, len(puzzle.answer), len(puzzle.clues) + 1)

    @property
    def solved(self) -> int:
        given = zip(self.puzzles, self.answers, strict=False)
        return sum(puzzle.answer == answer for puzzle, answer in given)

    @property
    def phase(self) -> Phase:
        if self.stop or self.solved < len(self.answers):
            return Phase.OVER
        return Phase.RESTING if len(self.answers) > self.turn else Phase.GUESSING

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.phase is Phase.OVER else (0,)

    @property
    def guesses_made(self) -> int:
        return len(self.answers)

    @property
    def results(self) -> tuple[Result, ...]:
        """The result of an ended streak, whose points are the number of puzzles solved."""
        if self.phase is not Phase.OVER or is_called_off(self.stop) or not self.answers:
            return ()
        return (Result(1, self.solved, Outcome.WIN if self.solved else Outcome.LOSS),)

    @property
    def can_share(self) -> bool:
        return bool(self.results and self.solved) and not self.shared

    @property
    def target_key(self) -> str:
        """Names the latest puzzle. After a restore two can have one number, so a clue is added."""
        code, _ = self.puzzles[-1].clues[0]
        return f"{self.turn}-{code}" if self.restored else str(self.turn)

    def fit(self, seat: int, text: str) -> Fit:
        fit = self.rules.fit(text) if self.phase is Phase.GUESSING else Fit.NONE
        return Fit.AWAITED if fit is Fit.LENGTH else fit

    def require_guesser(self, seat: int, context: Context = NO_CONTEXT) -> None:
        self._require_open()
        if self.phase is Phase.RESTING or context.target_key not in ("", self.target_key):
            why = N_("You have solved that puzzle. `/puzzle` brings the next.")
            if self.restored:
                why = N_("That puzzle is no longer in play. Your streak goes on with `/puzzle`.")
            raise TargetChanged(why, offers=Offer.PUZZLE)

    def guess(self, seat: int, text: str, context: Context = NO_CONTEXT) -> Self:
        self.require_guesser(seat, context)
        return replace(self, answers=(*self.answers, parse_guess(text, self.rules)))

    def with_next(self, puzzle: Puzzle) -> Self:
        assert self.phase is Phase.RESTING
        return replace(self, puzzles=(*self.puzzles, puzzle))

    def after_restore(self) -> Self:
        """Take back the open puzzle, whose answer may be known. With none solved, call it off."""
        if not self.solved:
            return self.stopped(Stop.RESTORED)
        return replace(self, puzzles=self.puzzles[: self.solved], restored=True)

    def ended_puzzle(self, turn: int) -> Puzzle:
        """A puzzle whose answer the player may know, or a `Refusal`."""
        if not 0 <= turn < len(self.puzzles) - (self.phase is Phase.GUESSING):
            raise Refusal("I explain a puzzle once it has ended. Answer it first.")
        return self.puzzles[turn]

    def share(self) -> Self:
        if self.shared:
            raise Refusal("You have shared that streak already.")
        if not self.can_share:
            raise Refusal("A streak can be shared once it has ended, with a puzzle solved.")
        return replace(self, shared=True)

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        return Cost.STREAK_ENDS if self.solved else None

    def give_up(self, seat: int, *, manager: bool = False) -> Self:
        return self.stopped(Stop.GAVE_UP)

    def without_player(self, seat: int, *, removed: bool) -> Self:
        return self.stopped(Stop.CALLED_OFF)

    def stopped(self, why: Stop) -> Self:
        self._require_open()
        return replace(self, stop=why)

    def events(self, before: State | None) -> Events:
        solved_one = (
            before and self.guesses_made > before.guesses_made and self.phase is Phase.RESTING
        )
        return [Event.CLOCK_RENEWED, Event.PUZZLE_SOLVED] if solved_one else []

    def view(self, seat: int | None = None, context: Context = NO_CONTEXT) -> PuzzleStreakView:
        puzzle, phase = self.puzzles[-1], self.phase
        wrong = self.answers[-1] if self.solved < len(self.answers) else None
        revealed = None if phase is Phase.GUESSING else puzzle.answer
        return PuzzleStreakView(
            phase=phase,
            stop=self.stop,
            turn=self.turn,
            solved=self.solved,
            target=CodeView(self.rules, puzzle.clues, self.solved > self.turn, revealed),
            wrong=wrong,
            contradicts=contradicted(puzzle.clues, wrong) if wrong else None,
            can_share=self.can_share,
            target_key=self.target_key,
        )

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        """A streak has no turns to review, as its puzzles are explained instead."""
        return {}

    def export(self, seat: int) -> dict[str, Any]:
        ended = len(self.puzzles) - (self.phase is Phase.GUESSING)
        puzzles = [
            {
                "clues": {code: str(score) for code, score in puzzle.clues},
                "your_answer": self.answers[turn] if turn < len(self.answers) else None,
                "secret": puzzle.answer if turn < ended else None,
            }
            for turn, puzzle in enumerate(self.puzzles)
        ]
        return {"streak": self.solved, "puzzles": puzzles}

    def _require_open(self) -> None:
        if self.phase is Phase.OVER:
            raise GameOver(
                N_("That streak has ended. Start a new one with `/puzzle`."), offers=Offer.PUZZLE
            )
