"""Games against a secret that the bot picked: solo, team and daily."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from engine.errors import GameOver, Offer, Refusal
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
from engine.spelling import keys
from engine.targets import Rules, Target, TargetView
from engine.targets.context import NO_CONTEXT, Context

STARTER = 0
GAMES_WITHOUT_A_REPEAT = 200
"""A player meets no word twice within this many of their games."""
TEAM_PAUSE = 30
"""Seconds before one member of a team may guess twice running."""


def points_for_win(rules: Rules, used: int) -> int:
    return (2 * rules.par - used if used <= rules.par else 1) * rules.point_factor


@dataclass(frozen=True, slots=True)
class SoloView:
    """What anybody may know of a solo, team or daily game."""

    private: bool
    target: TargetView
    guesser: int | None
    guessers: tuple[int, ...]
    hinted: bool
    phase: Phase
    stop: Stop | None
    stopped_by: int | None
    points: int
    restored: bool = False

    target_key = ""  # the game has one target, which never changes

    def target_of(self, turn: int) -> TargetView:
        return self.target


@dataclass(frozen=True, slots=True)
class Solo(CommonRules):
    """A game with one secret. Its starter has seat 0, and a team's other guessers follow."""

    kind: Kind
    target: Target
    guessers: tuple[int, ...] = ()
    guessed_at: float = 0.0
    hinted: bool = False
    stop: Stop | None = None
    stopped_by: int | None = None
    restored: bool = False
    """Whether the game came back from a backup. It earns nothing, as its secret may be known."""
    suggested: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    """Each guess that a hint suggested, after how many guesses. One may be the secret."""

    turn = 0
    time_limit = DAY

    @classmethod
    def begin(
        cls, kind: Kind, rules: Rules, context: Context = NO_CONTEXT, met: Container[str] = ()
    ) -> Self:
        """Start a game. `met` holds the player's recent secrets, which a word game avoids."""
        return cls(kind, rules.target(rules.pick_secret(context, met)))

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.stop or self.target.over else Phase.GUESSING

    @property
    def rules(self) -> Rules:
        return self.target.rules

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return () if self.kind is Kind.TEAM or self.phase is Phase.OVER else (STARTER,)

    @property
    def guesses_made(self) -> int:
        return len(self.target.guesses)

    @property
    def outcome(self) -> Outcome | None:
        """Win or loss. None in play, and for a game called off or left before any guess."""
        if self.phase is not Phase.OVER or is_called_off(self.stop) or not self.target.guesses:
            return None
        return Outcome.WIN if self.target.solved else Outcome.LOSS

    @property
    def points(self) -> int:
        if self.kind is not Kind.SOLO or self.hinted or self.restored or not self.target.solved:
            return 0
        return points_for_win(self.target.rules, self.guesses_made)

    @property
    def results(self) -> tuple[Result, ...]:
        """The game's one result, if it has any. A team's is recorded for its starter's seat."""
        return (Result(1, self.points, self.outcome),) if self.outcome else ()

    def is_own(self, seat: int | None) -> bool:
        return self.kind is not Kind.TEAM

    def fit(self, seat: int, text: str) -> Fit:
        fit = self.target.fit(text)
        return Fit.AWAITED if fit is Fit.LENGTH else fit

    def require_guesser(self, seat: int, context: Context = NO_CONTEXT) -> None:
        self._require_open()
        wait = math.ceil(self.guessed_at + TEAM_PAUSE - context.now)
        if self.kind is Kind.TEAM and self.guessers[-1:] == (seat,) and 0 < wait <= TEAM_PAUSE:
            raise Refusal(
                "You made the last guess. Let somebody else have a go, or try again in {wait} s.",
                wait=wait,
            )

    def guess(self, seat: int, text: str, context: Context = NO_CONTEXT) -> Self:
        self.require_guesser(seat, context)
        target = self.target.guess(text, context)
        return replace(self, target=target, guessers=(*self.guessers, seat), guessed_at=context.now)

    def take_hint(self) -> Self:
        self._require_open()
        if self.kind is Kind.DAILY:
            raise Refusal("The daily code has no hints. Review it once you have finished.")
        return replace(self, hinted=self.hinted or bool(self.guesses_made))

    @property
    def hint_costs_points(self) -> bool:
        return self.kind is Kind.SOLO and not self.restored and self.take_hint() != self

    def with_suggestion(self, made: int, guess: str) -> Self:
        """The game once a hint, worked out after `made` guesses, has suggested this one.

        A hint from before the first guess is free, even if it arrives after that guess.
        """
        suggested = dict(self.suggested) | {made: guess}
        return replace(self.take_hint() if made else self, suggested=tuple(suggested.items()))

    @property
    def followed_hints(self) -> frozenset[int]:
        """The numbers, from 1, of the guesses that a hint had just suggested."""
        played = [keys(guess) for guess in self.target.guesses]
        hints = ((made, keys(guess.lower())) for made, guess in self.suggested)
        return frozenset(made + 1 for made, guess in hints if played[made : made + 1] == [guess])

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        if self.kind is Kind.TEAM:
            return Cost.TEAM_GAME_ENDS
        return Cost.GAME_LOST if self.target.guesses and not self.restored else None

    def give_up(self, seat: int, *, manager: bool = False) -> Self:
        self._require_open()
        if seat != STARTER and not manager:
            raise Refusal("Only its starter or a server manager can give up a team game. Ask them.")
        return replace(self, stop=Stop.GAVE_UP, stopped_by=seat)

    def without_player(self, seat: int, *, removed: bool) -> Self:
        """Call the game off if its starter is gone. A team's ends only if they were `removed`."""
        ends = seat == STARTER and (removed or self.kind is not Kind.TEAM)
        return self.stopped(Stop.CALLED_OFF) if ends else self

    def stopped(self, why: Stop) -> Self:
        self._require_open()
        return replace(self, stop=why)

    def events(self, before: State | None) -> Events:
        guessed = before and self.guesses_made > before.guesses_made  # a hint buys no time
        return [Event.CLOCK_RENEWED] if guessed else []

    def view(self, seat: int | None = None, context: Context = NO_CONTEXT) -> SoloView:
        phase, made = self.phase, zip(self.target.guesses, self.guessers, strict=False)
        return SoloView(
            private=self.kind.traits.private,
            target=self.target.shown(
                context,
                reveal=phase is Phase.OVER,
                called_off=is_called_off(self.stop),
                hidden=[guess for guess, guesser in made if guesser in context.banned_seats],
            ),
            guesser=STARTER if self.waiting_for else None,
            guessers=self.guessers if self.kind is Kind.TEAM else (),
            hinted=self.hinted,
            phase=phase,
            stop=self.stop,
            stopped_by=self.stopped_by,
            points=self.points,
            restored=self.restored,
        )

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        target = self.target.view(reveal=self.phase is Phase.OVER)
        return {0: (0, target)} if target.used else {}

    def export(self, seat: int) -> dict[str, Any]:
        return {
            "rules": self.target.rules.export(),
            "outcome": self.outcome,
            "points": self.points,
            "hinted": self.hinted,
            "suggested": [guess for _, guess in self.suggested]
            if self.phase is Phase.OVER
            else None,
            "guessers": self.guessers,
            **self.target.view(reveal=self.phase is Phase.OVER).export(),
        }

    def _require_open(self) -> None:
        if self.phase is Phase.OVER and self.kind is Kind.DAILY:
            raise GameOver(
                N_("That daily game is over. Use `/daily` for today's code."), offers=Offer.DAILY
            )
        if self.phase is Phase.OVER:
            raise GameOver
