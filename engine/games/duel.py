"""A duel: rounds of two turns, in each of which one seat sets a secret and the other breaks it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from typing import Any, Self

from engine.errors import GameOver, Offer, Refusal, TargetChanged
from engine.games.contract import CommonRules, State
from engine.games.duel_terms import Stakes, Terms
from engine.games.duel_view import (
    CHALLENGED,
    CHALLENGER,
    DuelView,
    TieBreak,
    TurnView,
    other,
    round_of,
    setter_of,
)
from engine.kinds import (
    Cost,
    DuelEvent,
    Event,
    Events,
    Fit,
    Holder,
    Kind,
    Outcome,
    Phase,
    Result,
    Stop,
    is_called_off,
)
from engine.phrases import N_, plural
from engine.targets import Rules, Target, TargetView
from engine.targets.context import NO_CONTEXT, Context
from engine.targets.word import WordRules
from engine.words.reading import parse_allowance


@dataclass(frozen=True, slots=True)
class OwnSecret:
    """A secret as shown to its setter. `allowance` is None until they choose the guesses."""

    text: str = field(repr=False)
    allowance: int | None


class NewTerms(IntEnum):
    """Whether this turn's secret was replaced by one of another length or number of guesses."""

    NONE = 0
    UNSEEN = 1
    """The breaker does not know yet, so their next guess is refused with an explanation."""
    SEEN = 2
    """The breaker knows. No second change is allowed, or a setter could run down their clock."""


@dataclass(frozen=True, slots=True)
class Duel(CommonRules):
    """A duel's state.

    `opener` is the seat that sets first in every round. `draft` is a codeword whose setter has yet
    to choose the number of guesses.
    """

    terms: Terms
    opener: int = CHALLENGER
    accepted: bool = False
    targets: tuple[Target, ...] = ()
    draft: str | None = field(default=None, repr=False)
    stop: Stop | None = None
    stopped_by: int | None = None
    counts: bool = True
    """Whether the duel is within the pair's daily limit. This is settled when it is accepted."""
    open: bool = False
    """Whether the challenge was open for anybody to accept."""
    counted_on: date | None = None
    rated_if_fixed: bool = False
    """True for a duel begun in version 1.0, which rated any with a fixed number of guesses."""
    new_terms: NewTerms = NewTerms.NONE
    friendly: bool = False
    """Whether the duel is played where the bot is not present, and so is on no leaderboard."""
    breaks_ties: bool = True
    """False for a duel begun before version 1.3, in which equal totals are always a draw."""

    kind = Kind.DUEL

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def current(self) -> Target | None:
        """The target that is set and not yet played out."""
        return self.targets[-1] if self.targets and not self.targets[-1].over else None

    @property
    def turn(self) -> int:
        return len(self.targets) - (self.current is not None)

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
    def to_ping(self) -> tuple[int, ...]:
        """The seats to ping: the one that must act or, at the end, those that did not end it."""
        if self.open and not self.accepted:
            return ()
        if (seat := self.waiting_for) is not None:
            seats: tuple[int, ...] = (seat,)
        elif not self.accepted:
            seats = (CHALLENGER,) if self.stop is Stop.TIMED_OUT else ()
        elif self.stop is Stop.GAVE_UP:
            seats = (CHALLENGED,) if self.stopped_by == CHALLENGER else (CHALLENGER,)
        else:
            seats = (CHALLENGER, CHALLENGED) if self.stop else (self.setter_of(self.turn - 1),)
        return tuple(seat for seat in seats if self.vacancy(seat) is not Holder.COMPUTER)

    @property
    def guesses_made(self) -> int:
        return sum(len(target.guesses) for target in self.targets)

    @property
    def time_limit(self) -> int:
        return self.terms.pace.seconds

    @property
    def remind_before(self) -> float | None:
        return self.terms.pace.remind_before

    @property
    def stakes(self) -> Stakes:
        if self.friendly and not self.terms.level:
            return Stakes.FRIENDLY
        return self.terms.stakes(counts=self.counts, rated_if_fixed=self.rated_if_fixed)

    @property
    def target_key(self) -> str:
        target = self.current
        return f"{self.turn}-{len(target.secret)}-{target.rules.guesses}" if target else ""

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Each seat's outcome. Empty in play, if called off, or if left before the first guess."""
        if self.phase is not Phase.OVER or is_called_off(self.stop) or not self.guesses_made:
            return ()
        if self.stopped_by is not None:
            challenger_wins = self.stopped_by == CHALLENGED
        elif self._merit(CHALLENGER) == self._merit(CHALLENGED):
            return Outcome.DRAW, Outcome.DRAW
        else:
            challenger_wins = self._merit(CHALLENGER) > self._merit(CHALLENGED)
        return (Outcome.WIN, Outcome.LOSS) if challenger_wins else (Outcome.LOSS, Outcome.WIN)

    @property
    def tie_break(self) -> TieBreak | None:
        """What decided a duel that was played out, if its points did not."""
        if self.stop or Outcome.WIN not in self.outcomes:
            return None
        one, another = self._merit(CHALLENGER), self._merit(CHALLENGED)
        if one[0] != another[0]:
            return None
        return TieBreak.MORE_BROKEN if one[1] != another[1] else TieBreak.FEWER_GUESSES

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(
            Result(2 if outcome is Outcome.LOSS else 1, self.total(seat), outcome)
            for seat, outcome in enumerate(self.outcomes)
        )

    def setter_of(self, turn: int) -> int:
        return setter_of(turn, self.opener)

    def total(self, seat: int) -> int:
        played = enumerate(self.targets[: self.turn])
        return sum(target.duel_points for turn, target in played if self.setter_of(turn) != seat)

    def vacancy(self, seat: int) -> Holder:
        if seat == CHALLENGED and self.terms.level:
            return Holder.COMPUTER
        return (
            Holder.NOBODY
            if seat == CHALLENGED and self.open and not self.accepted
            else Holder.FORMER
        )

    def is_like(self, challenge: "Duel") -> bool:
        return (self.terms, self.opener) == (challenge.terms, challenge.opener)

    def seen_by(self, seat: int) -> Self:
        is_told = self.new_terms is NewTerms.UNSEEN and seat == self.waiting_for
        return replace(self, new_terms=NewTerms.SEEN) if is_told else self

    def fit(self, seat: int, text: str) -> Fit:
        if self.current is None or self.waiting_for != seat:
            return self.terms.rules.fit(text)
        fit = self.current.fit(text)
        return Fit.AWAITED if fit is Fit.LENGTH else fit

    def accept(self, seat: int) -> Self:
        self.require_pending()
        if seat != CHALLENGED:
            raise Refusal("This is your own challenge. Wait for somebody to answer it.")
        return replace(self, accepted=True)

    def set_secret(
        self, seat: int, text: str, allowance: str = "", context: Context = NO_CONTEXT
    ) -> Self:
        """Set this turn's secret, or replace it if nobody has guessed at it yet."""
        self.require_setter(seat)
        rules = self.terms.rules
        secret = rules.read_secret(text, context)
        allowed = parse_allowance(allowance) if allowance else None
        if rules.guesses:
            if allowed not in (None, rules.guesses):
                raise Refusal(
                    "In this duel the number of guesses is always {guesses}. Send the codeword "
                    "alone.",
                    guesses=rules.guesses,
                )
            return self._with_secret(rules.target(secret))
        if allowed := allowed or (self.current.rules.guesses if self.current else None):
            return self._with_secret(replace(rules, guesses=allowed).target(secret))
        return replace(self, draft=secret)

    def with_allowance(self, seat: int, allowance: int, context: Context = NO_CONTEXT) -> Self:
        """Give the number of guesses for the codeword that `seat` has typed."""
        self.require_setter(seat)
        if not (secret := self.own_secret(seat)):
            raise Refusal("I need your codeword first. Send it alone, or as in `banana 9`.")
        return self.set_secret(seat, secret.text, str(allowance), context)

    def guess(self, seat: int, text: str, context: Context = NO_CONTEXT) -> Self:
        target = self.require_guesser(seat)
        if context.target_key and not context.target_key.startswith(f"{self.turn}-"):
            raise TargetChanged(N_("That guess was for an earlier turn, so it was not used."))
        if self.new_terms is NewTerms.UNSEEN or context.target_key not in ("", self.target_key):
            raise TargetChanged(
                plural(
                    "Your opponent has changed the secret or its guesses: you now have {count} "
                    "guess. That one was not used, so look at the board and guess again.",
                    "Your opponent has changed the secret or its guesses: you now have {count} "
                    "guesses. That one was not used, so look at the board and guess again.",
                    target.rules.guesses or 0,
                )
            )
        return self._with(target.guess(text, context)).with_computers_secret(context)

    def with_computers_secret(self, context: Context) -> Self:
        """The duel with the computer's secret set, if it is the computer's turn to set one."""
        if self.waiting_for_computer and self.phase is Phase.SETTING:
            return self._with(self.terms.rules.target(self.terms.rules.pick_secret(context)))
        return self

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        if not self.guesses_made:
            return Cost.DUEL_CALLED_OFF if self.accepted else None
        return Cost.RATED_DUEL_LOST if self.stakes is Stakes.RATED else Cost.DUEL_LOST

    def give_up(self, seat: int, *, manager: bool = False) -> Self:
        """Forfeit or, before the challenge is accepted, decline or withdraw it."""
        return self.stopped(Stop.GAVE_UP, seat)

    def without_player(self, seat: int, *, removed: bool) -> Self:
        return self.stopped(Stop.CALLED_OFF) if removed else self.give_up(seat)

    def stopped(self, why: Stop, seat: int | None = None) -> Self:
        """End the duel early, at the expense of `seat` or else of whoever had to act."""
        self.require_open()
        return replace(self, stop=why, stopped_by=self.waiting_for if seat is None else seat)

    def rematch(self, seat: int, context: Context = NO_CONTEXT) -> "Duel":
        """The duel that `seat` proposes after this one: same terms, the other player opening."""
        return challenge(self.terms, CHALLENGED if seat == self.opener else CHALLENGER, context)

    def events(self, before: State | None) -> Events:
        phase = self.phase
        if before and (before.phase, before.turn) == (phase, self.turn):
            # Replacing a secret buys no time.
            return [Event.CLOCK_RENEWED] if self.guesses_made > before.guesses_made else []
        if phase is Phase.PENDING:
            return [] if self.open else [DuelEvent.ANSWER_WANTED]
        if phase is Phase.SETTING:
            return [Event.CLOCK_RENEWED, DuelEvent.SECRET_WANTED]
        if self.waiting_for_computer:
            return [Event.CLOCK_RENEWED, DuelEvent.COMPUTER_WANTED]
        if phase is Phase.GUESSING:
            return (
                [Event.CLOCK_RENEWED, DuelEvent.GUESS_WANTED, Event.BOARD_TO_BRING_BACK]
                if before
                else []
            )
        events: Events = [DuelEvent.RESULT_TO_TELL] if self.to_ping else []
        if self.terms.level and not self.stop and self.to_ping:
            events.append(Event.BOARD_TO_BRING_BACK)  # the computer had the last turn
        return events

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
        if seat != self.setter and self.current:
            raise Refusal("It is your turn to guess. Do that on the duel's board.")
        if seat != self.setter:
            raise Refusal("It is your opponent's turn to set the secret. You guess next.")
        if self.current and self.current.guesses:
            raise Refusal("The guessing has begun, so your secret stays. Wait for your next turn.")

    def require_guesser(self, seat: int, context: Context = NO_CONTEXT) -> Target:
        """The target that `seat` may guess at now, or a refusal."""
        self._require_started()
        if self.current is None and seat == self.setter:
            raise NeedsSecretForm(
                N_("It is your turn to set a secret, not to guess."), offers=Offer.SET_SECRET
            )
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
            return OwnSecret(self.current.secret, self.current.rules.guesses)
        return OwnSecret(self.draft, None) if self.draft else None

    def view(self, seat: int | None = None, context: Context = NO_CONTEXT) -> DuelView:
        turns = tuple(
            TurnView(
                setter := self.setter_of(turn),
                target.shown(
                    context,
                    reveal=self._is_revealed(target),
                    called_off=is_called_off(self.stop),
                    set_by_player=self.vacancy(setter) is not Holder.COMPUTER,
                ),
                target.duel_points if target.over else None,
            )
            for turn, target in enumerate(self.targets)
        )
        return DuelView(
            terms=self.terms,
            stakes=self.stakes,
            target_key=self.target_key,
            open=self.open,
            accepted=self.accepted,
            phase=self.phase,
            turn=self.turn,
            opener=self.opener,
            waiting_for=self.waiting_for,
            to_ping=self.to_ping,
            turns=turns,
            stop=self.stop,
            stopped_by=self.stopped_by,
            outcomes=self.outcomes,
            tie_break=self.tie_break,
        )

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        return {
            round_of(turn): (turn, target.view(reveal=self._is_revealed(target)))
            for turn, target in enumerate(self.targets)
            if self.setter_of(turn) != seat and target.guesses
        }

    def export(self, seat: int) -> dict[str, Any]:
        turns = []
        for turn, target in enumerate(self.targets):
            own = self.setter_of(turn) == seat
            # A setter gets their own secret in the end, even if it was never revealed.
            known = self._is_revealed(target) and not self.hides_secret(turn)
            view = target.view(reveal=known or (own and bool(self.stop)))
            turns.append({"role": "setter" if own else "breaker", **view.export()})
        if self.draft and self.setter == seat and self.phase is Phase.OVER:
            turns.append({"role": "setter", "secret": self.draft})
        return {
            "terms": self.terms.export(),
            "outcome": self.outcomes[seat] if self.outcomes else None,
            "points": self.total(seat),
            "opponent_points": self.total(other(seat)),
            "turns": turns,
        }

    def hides_secret(self, turn: int) -> bool:
        """Whether a turn's secret is a player's word in a duel that was called off."""
        by_player = self.vacancy(self.setter_of(turn)) is not Holder.COMPUTER
        return is_called_off(self.stop) and by_player and isinstance(self.rules, WordRules)

    def _merit(self, seat: int) -> tuple[int, ...]:
        """A seat's points, then the secrets that it broke, then how few guesses those took."""
        if not self.breaks_ties:
            return (self.total(seat),)
        played = (each for turn, each in enumerate(self.targets) if self.setter_of(turn) != seat)
        broken = [len(target.guesses) for target in played if target.solved]
        return self.total(seat), len(broken), -sum(broken)

    def _is_revealed(self, target: Target) -> bool:
        """Whether a secret may be shown. One never guessed at stays hidden, to be used again."""
        return target.over or bool(self.stop and target.guesses)

    def _require_started(self) -> None:
        self.require_open()
        if not self.accepted:
            raise Refusal("The duel has not begun. Wait until the challenge is accepted.")

    def _with(self, target: Target, new_terms: NewTerms = NewTerms.NONE) -> Self:
        targets = (*self.targets[: self.turn], target)
        return replace(self, targets=targets, draft=None, new_terms=new_terms)

    def _with_secret(self, target: Target) -> Self:
        new = self._with(target, self.new_terms)
        if self.target_key in ("", new.target_key) or self.waiting_for_computer:
            return new
        if self.new_terms is NewTerms.SEEN:
            raise Refusal(
                "Your opponent has been told of one change already. A new codeword must keep its "
                "length and its number of guesses."
            )
        return replace(new, new_terms=NewTerms.UNSEEN)


class NeedsSecretForm(Refusal):
    """The player must set a secret instead. The code that shows this refusal says how."""


def challenge(terms: Terms, opener: int = CHALLENGER, context: Context = NO_CONTEXT) -> Duel:
    """Make a new duel. If the computer is challenged, it accepts at once."""
    return Duel(terms, opener, accepted=terms.level is not None).with_computers_secret(context)
