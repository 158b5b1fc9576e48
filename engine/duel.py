"""A duel: rounds of two turns, in each of which one seat sets a secret and the other breaks it."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Self

from engine.digits import ALLOWANCES, parse_guess
from engine.errors import GameOver, Refusal
from engine.games import Outcome, Phase, Stop
from engine.puzzles import CodePuzzle, Puzzle, PuzzleView, WordPuzzle
from engine.terms import Terms
from engine.words import parse_allowance, parse_codeword, split_allowance

CHALLENGER, CHALLENGED = 0, 1


def other(seat: int) -> int:
    return 1 - seat


def round_of(turn: int) -> int:
    """The round, from 1, of a turn counted from 0."""
    return turn // 2 + 1


def _setter(opener: int, turn: int) -> int:
    return (opener + turn) % 2


@dataclass(frozen=True, slots=True)
class TurnView:
    """One turn whose secret has been set. `points` is None until it is played out."""

    setter: int
    puzzle: PuzzleView
    points: int | None

    @property
    def breaker(self) -> int:
        return other(self.setter)


@dataclass(frozen=True, slots=True)
class DuelView:
    """What anybody may know of a duel."""

    terms: Terms
    accepted: bool
    phase: Phase
    turn: int
    opener: int
    waiting_for: int | None
    computer_to_guess: bool
    turns: tuple[TurnView, ...]
    stop: Stop | None
    stopped_by: int | None
    outcomes: tuple[Outcome, Outcome] | None

    @property
    def setter(self) -> int:
        return self.setter_of(self.turn)

    def setter_of(self, turn: int) -> int:
        return _setter(self.opener, turn)

    def is_at(self, phase: Phase, turn: int) -> bool:
        """Whether the duel still stands where it did when a message about it became owed."""
        return (self.phase, self.turn) == (phase, turn)

    def total(self, seat: int, turns: int | None = None) -> int:
        """A seat's points so far, or after the first `turns` turns."""
        return sum(turn.points or 0 for turn in self.turns[:turns] if turn.breaker == seat)


@dataclass(frozen=True, slots=True)
class OwnSecret:
    """For the setter's eyes: what they set. `allowance` is None while it is still to be given."""

    text: str = field(repr=False)
    allowance: int | None


@dataclass(frozen=True, slots=True)
class Duel:
    """`opener` sets first in every round; `draft` is a codeword still awaiting its allowance."""

    terms: Terms
    opener: int = CHALLENGER
    accepted: bool = False
    puzzles: tuple[Puzzle, ...] = ()
    draft: str | None = field(default=None, repr=False)
    stop: Stop | None = None
    stopped_by: int | None = None

    @property
    def current(self) -> Puzzle | None:
        """The puzzle that is set and not yet played out."""
        return self.puzzles[-1] if self.puzzles and not self.puzzles[-1].over else None

    @property
    def turn(self) -> int:
        """How many turns are played out, which is also the number of the present one."""
        return len(self.puzzles) - (self.current is not None)

    @property
    def phase(self) -> Phase:
        if self.stop or self.turn == 2 * self.terms.rounds:
            return Phase.OVER
        if not self.accepted:
            return Phase.PENDING
        return Phase.GUESSING if self.current else Phase.SETTING

    @property
    def setter(self) -> int:
        return self.setter_of(self.turn)

    @property
    def waiting_for(self) -> int | None:
        """The seat that must act next."""
        return {
            Phase.PENDING: CHALLENGED,
            Phase.SETTING: self.setter,
            Phase.GUESSING: other(self.setter),
        }.get(self.phase)

    @property
    def waiting_for_computer(self) -> bool:
        return self.terms.level is not None and self.waiting_for == CHALLENGED

    @property
    def guesses_made(self) -> int:
        return sum(len(puzzle.guesses) for puzzle in self.puzzles)

    @property
    def progress(self) -> tuple[Phase, int]:
        """What must change for the clock to restart. Replacing a secret buys no time."""
        return self.phase, self.guesses_made

    @property
    def time_limit(self) -> int:
        return self.terms.pace.seconds

    @property
    def outcomes(self) -> tuple[Outcome, Outcome] | None:
        """By seat. None while in play, when called off, and when left before the first guess."""
        if self.phase is not Phase.OVER or self.stop is Stop.CALLED_OFF or not self.guesses_made:
            return None
        if self.stopped_by is not None:
            lead = -1 if self.stopped_by == CHALLENGER else 1
        else:
            lead = self.total(CHALLENGER) - self.total(CHALLENGED)
        if lead == 0:
            return Outcome.DRAW, Outcome.DRAW
        return (Outcome.WIN, Outcome.LOSS) if lead > 0 else (Outcome.LOSS, Outcome.WIN)

    def setter_of(self, turn: int) -> int:
        return _setter(self.opener, turn)

    def total(self, seat: int) -> int:
        played = enumerate(self.puzzles[: self.turn])
        return sum(puzzle.duel_points for turn, puzzle in played if self.setter_of(turn) != seat)

    def accept(self, seat: int) -> Self:
        self.require_pending()
        if seat != CHALLENGED:
            raise Refusal("This is your own challenge. Wait for the answer, or press Decline.")
        return replace(self, accepted=True)

    def set_secret(
        self, seat: int, text: str, allowance: str = "", blocked: Set[str] = frozenset()
    ) -> Self:
        """Set this turn's secret, or replace it if nobody has guessed at it yet."""
        self.require_setter(seat)
        if rules := self.terms.rules:
            return self._with(CodePuzzle(rules, parse_guess(text, rules)))
        word = parse_codeword(text, blocked)
        fixed = self.terms.guesses
        allowed = parse_allowance(allowance) if allowance else fixed
        if fixed and allowed != fixed:
            raise Refusal(f"The challenge fixed the guesses at {fixed}. Send the codeword alone.")
        if allowed is None and self.current:
            allowed = self.current.allowance
        if allowed is None:
            return replace(self, draft=word)
        return self._with(WordPuzzle(allowed, word))

    def answer_prompt(self, seat: int, text: str, blocked: Set[str] = frozenset()) -> Self:
        """Take one typed line from the setter: the secret, then the allowance, or both at once."""
        self.require_setter(seat)
        if self.current:
            raise Refusal("Your secret is already set. To replace it, press Set secret.")
        if self.terms.rules:
            return self.set_secret(seat, text)
        word, allowance = split_allowance(text)
        if self.draft and not allowance:
            # A lone word here is as likely "nine" as a change of mind, so it is not taken as one.
            raise Refusal(
                f"I need the number of guesses, from {ALLOWANCES[0]} to {ALLOWANCES[-1]}. "
                "To change your codeword, send the new one with the number after it."
            )
        return self.set_secret(seat, word or self.draft or text, allowance, blocked)

    def guess(self, seat: int, text: str, blocked: Set[str] = frozenset()) -> Self:
        puzzle = self.require_guesser(seat)
        if isinstance(puzzle, WordPuzzle):
            return self._with(puzzle.guess(text, blocked))
        return self._with(puzzle.guess(text))

    def stopped(self, why: Stop, seat: int | None = None) -> Self:
        """End the duel early, at the expense of `seat` or else of whoever had to act."""
        self.require_open()
        return replace(self, stop=why, stopped_by=self.waiting_for if seat is None else seat)

    def rematch(self, seat: int) -> "Duel":
        """The duel that `seat` proposes after this one: same terms, the other player opening."""
        return challenge(self.terms, CHALLENGED if seat == self.opener else CHALLENGER)

    def require_open(self) -> None:
        if self.phase is Phase.OVER:
            raise GameOver

    def require_pending(self) -> None:
        self.require_open()
        if self.accepted:
            raise Refusal("This challenge is already accepted. Play on, or give up.")

    def require_setter(self, seat: int) -> None:
        """Refuse unless `seat` may set or replace the secret now."""
        self._require_started()
        if seat != self.setter:
            raise Refusal("It is your opponent's turn to set the secret. You do the breaking.")
        if self.current and self.current.guesses:
            raise Refusal("The guessing has begun, so your secret stays. Wait for your next turn.")

    def require_guesser(self, seat: int) -> Puzzle:
        """The puzzle that `seat` may guess at now, or a refusal."""
        self._require_started()
        if self.current is None and seat == self.setter:
            raise Refusal("It is your turn to set a secret, not to guess. Press Set secret.")
        if self.current is None:
            raise Refusal("It is not your turn yet. Wait for your opponent to set the secret.")
        if seat == self.setter:
            raise Refusal("It is not your turn. Wait while your opponent guesses your secret.")
        return self.current

    def own_secret(self, seat: int) -> OwnSecret | None:
        """The secret that `seat` has in play, if any."""
        if self.phase is Phase.OVER or seat != self.setter:
            return None
        if self.current:
            return OwnSecret(self.current.secret, self.current.allowance)
        return OwnSecret(self.draft, None) if self.draft else None

    def view(self) -> DuelView:
        # A secret that nobody guessed at stays hidden for good: its setter may want it again.
        turns = tuple(
            TurnView(
                self.setter_of(turn),
                puzzle.view(reveal=bool(self.stop and puzzle.guesses)),
                puzzle.duel_points if puzzle.over else None,
            )
            for turn, puzzle in enumerate(self.puzzles)
        )
        return DuelView(
            terms=self.terms,
            accepted=self.accepted,
            phase=self.phase,
            turn=self.turn,
            opener=self.opener,
            waiting_for=self.waiting_for,
            computer_to_guess=self.waiting_for_computer and self.phase is Phase.GUESSING,
            turns=turns,
            stop=self.stop,
            stopped_by=self.stopped_by,
            outcomes=self.outcomes,
        )

    def _require_started(self) -> None:
        self.require_open()
        if not self.accepted:
            raise Refusal("The duel has not begun. Wait until the challenge is accepted.")

    def _with(self, puzzle: Puzzle) -> Self:
        return replace(self, puzzles=(*self.puzzles[: self.turn], puzzle), draft=None)


def challenge(terms: Terms, opener: int = CHALLENGER) -> Duel:
    """A new duel. The computer accepts at once."""
    return Duel(terms, opener, accepted=terms.level is not None)
