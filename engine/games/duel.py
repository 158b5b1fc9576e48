"""A duel: rounds of two turns, in each of which one seat sets a secret and the other breaks it.

A step is the turns that are open together: one or, in a duel that is played at once, a round's two.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from typing import Any, Self

from engine.errors import GameOver, Offer, Refusal, TargetChanged
from engine.games.contract import CommonRules, State
from engine.games.duel_merit import Merit, merits, need, tie_break
from engine.games.duel_terms import Stakes, Terms
from engine.games.duel_view import (
    CHALLENGED,
    CHALLENGER,
    DuelView,
    Need,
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

    `opener` is the seat that sets the first turn's secret in every round. `draft` is a secret that
    is not yet in play: a codeword without its number of guesses, or the first of two codes.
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
    set_first: int | None = None
    """The seat that set the step's first secret, and so any `draft`."""
    finished: tuple[int, ...] = ()
    """The turns that are played out, in the order in which they ended."""
    secrets_given: int = 0
    """Rises with each secret or number that is stored, so that a stale button can be told."""

    kind = Kind.DUEL

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def step(self) -> range:
        """The turns whose secrets are being set or broken."""
        width, begun = 1 + self.terms.at_once, len(self.targets)
        first = begun if all(each.over for each in self.targets[-width:]) else begun - width
        return range(first, first + width)

    @property
    def turn(self) -> int:
        return self.step.start

    @property
    def phase(self) -> Phase:
        if self.stop or self.turn == 2 * self.terms.rounds:
            return Phase.OVER
        if not self.accepted:
            return Phase.PENDING
        return Phase.GUESSING if self.turn < len(self.targets) else Phase.SETTING

    @property
    def waiting_for(self) -> tuple[int, ...]:
        phase, setters = self.phase, [*map(self.setter_of, self.step)]
        if phase is Phase.SETTING:
            has_set = self.set_first if self.draft and self.terms.at_once else None
            return tuple(sorted(seat for seat in setters if seat != has_set))
        if phase is Phase.GUESSING:
            sides = zip(setters, self.targets[self.turn :], strict=True)
            return tuple(sorted(other(seat) for seat, target in sides if not target.over))
        return (CHALLENGED,) if phase is Phase.PENDING else ()

    @property
    def waiting_for_computer(self) -> bool:
        return self.terms.level is not None and CHALLENGED in self.waiting_for

    @property
    def to_ping(self) -> tuple[int, ...]:
        """The seats to ping: those that must act or, at the end, those that did not end it."""
        if self.open and not self.accepted:
            return ()
        if self.phase is Phase.GUESSING and self.terms.at_once and self.set_first is not None:
            seats = tuple(seat for seat in self.waiting_for if seat == self.set_first)
        elif self.waiting_for:
            seats = self.waiting_for
        elif not self.accepted:
            seats = (CHALLENGER,) if self.stop is Stop.TIMED_OUT else ()
        elif self.stop is Stop.GAVE_UP:
            seats = (CHALLENGED,) if self.stopped_by == CHALLENGER else (CHALLENGER,)
        else:
            seats = (
                (CHALLENGER, CHALLENGED)
                if self.stop
                else (*map(self.setter_of, self.finished[-1:]),)
            )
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
        keys = (f"{self.turn}-{len(t.secret)}-{t.rules.guesses}" for t in self.targets[self.turn :])
        return next(keys, "")  # two codes that are in play at once have the same terms

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Each seat's outcome. Empty in play, if called off, or if left by both or unplayed."""
        if self.phase is not Phase.OVER or is_called_off(self.stop) or not self._has_begun():
            return ()
        if self.stop:
            if self.stopped_by is None:
                return ()
            challenger_wins = self.stopped_by == CHALLENGED
        else:
            one, another = self._merits()
            if one == another:
                return Outcome.DRAW, Outcome.DRAW
            challenger_wins = one > another
        return (Outcome.WIN, Outcome.LOSS) if challenger_wins else (Outcome.LOSS, Outcome.WIN)

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(
            Result(2 if outcome is Outcome.LOSS else 1, self.total(seat), outcome)
            for seat, outcome in enumerate(self.outcomes)
        )

    def setter_of(self, turn: int) -> int:
        return setter_of(turn, self.opener)

    def total(self, seat: int) -> int:
        return self._merits()[seat].points

    def set_by(self, seat: int) -> Target | None:
        """The target of the open step that `seat` has set, once it is in play."""
        sides = zip(self.step, self.targets[self.turn :], strict=False)
        return next((target for turn, target in sides if self.setter_of(turn) == seat), None)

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
        is_told = self.new_terms is NewTerms.UNSEEN and seat in self.waiting_for
        return replace(self, new_terms=NewTerms.SEEN) if is_told else self

    def fit(self, seat: int, text: str) -> Fit:
        if seat not in self.waiting_for or not (target := self.set_by(other(seat))):
            return self.terms.rules.fit(text)
        fit = target.fit(text)
        return Fit.AWAITED if fit is Fit.LENGTH else fit

    def accept(self, seat: int) -> Self:
        self.require_pending()
        if seat != CHALLENGED:
            raise Refusal("This is your own challenge. Wait for somebody to answer it.")
        return replace(self, accepted=True)

    def set_secret(
        self, seat: int, text: str, allowance: str = "", context: Context = NO_CONTEXT
    ) -> Self:
        """Set a secret or, until the first guess at it, replace it. It keeps its guesses."""
        self.require_setter(seat)
        rules = self.terms.rules
        secret = rules.read_secret(text, context)
        allowed = parse_allowance(allowance) if allowance else None
        if rules.guesses and allowed not in (None, rules.guesses):
            raise Refusal(
                "In this duel the number of guesses is always {guesses}. Send the codeword alone.",
                guesses=rules.guesses,
            )
        earlier = self.own_secret(seat)
        allowed = rules.guesses or allowed or (earlier.allowance if earlier else None)
        duel = replace(self, secrets_given=self.secrets_given + 1)
        return duel._with_secret(seat, secret, allowed)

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
        duel = self._with(other(seat), target := target.guess(text, context))
        finished = self.finished + (self._turn_set_by(other(seat)),) * target.over
        duel = replace(duel, finished=finished, new_terms=NewTerms.NONE)
        return duel.with_computers_secret(context)

    def with_computers_secret(self, context: Context) -> Self:
        """The duel with the computer's secret set, if it is the computer's turn to set one."""
        if self.waiting_for_computer and self.phase is Phase.SETTING:
            return self._with_secret(
                CHALLENGED, self.rules.pick_secret(context), self.rules.guesses
            )
        return self

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        if not self._has_begun():
            return Cost.DUEL_CALLED_OFF if self.accepted else None
        return Cost.RATED_DUEL_LOST if self.stakes is Stakes.RATED else Cost.DUEL_LOST

    def give_up(self, seat: int, *, manager: bool = False) -> Self:
        """Forfeit or, before the challenge is accepted, decline or withdraw it."""
        return self.stopped(Stop.GAVE_UP, seat)

    def without_player(self, seat: int, *, removed: bool) -> Self:
        return self.stopped(Stop.CALLED_OFF) if removed else self.give_up(seat)

    def stopped(self, why: Stop, seat: int | None = None) -> Self:
        """End the duel early, at the expense of `seat` or else of whoever alone had to act."""
        self.require_open()
        if seat is None and len(self.waiting_for) == 1:
            [seat] = self.waiting_for
        return replace(self, stop=why, stopped_by=seat)

    def rematch(self, seat: int, context: Context = NO_CONTEXT) -> "Duel":
        """The duel that `seat` proposes after this one: same terms, the other player opening."""
        opener = CHALLENGED if seat == self.opener else CHALLENGER
        return challenge(self.terms.for_new_duel(), opener, context)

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
            events: Events = [Event.CLOCK_RENEWED, DuelEvent.COMPUTER_WANTED]
            return [*events, Event.BOARD_TO_BRING_BACK] if self.terms.at_once else events
        if phase is Phase.GUESSING:
            return (
                [Event.CLOCK_RENEWED, DuelEvent.GUESS_WANTED, Event.BOARD_TO_BRING_BACK]
                if before
                else []
            )
        events = [DuelEvent.RESULT_TO_TELL] if self.to_ping else []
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
        """Refuse unless `seat` may set or replace a secret now."""
        self._require_started()
        if self._turn_set_by(seat) not in self.step:
            if self.phase is Phase.GUESSING:
                raise Refusal("It is your turn to guess. Do that on the duel's board.")
            raise Refusal("Your opponent sets a secret first. You guess it, and then set yours.")
        if (target := self.set_by(seat)) and target.guesses:
            raise Refusal("The guessing has begun, so your secret stays as it is.")

    def require_guesser(self, seat: int, context: Context = NO_CONTEXT) -> Target:
        """The target that `seat` may guess at now, or a refusal."""
        self._require_started()
        if self.phase is Phase.SETTING and seat in self.waiting_for:
            raise Refusal("It is your turn to set a secret, not to guess.", offers=Offer.SET_SECRET)
        if self.phase is Phase.SETTING:
            raise Refusal("It is not your turn yet. Wait for your opponent to set the secret.")
        if (target := self.set_by(other(seat))) is None:
            raise Refusal("It is not your turn. Wait while your opponent guesses your secret.")
        if target.over:
            raise Refusal("You have finished this round. Your opponent is still guessing.")
        return target

    def own_secret(self, seat: int) -> OwnSecret | None:
        """The secret that `seat` has set in the open step, if any."""
        if self.phase is Phase.OVER:
            return None
        if target := self.set_by(seat):
            return OwnSecret(target.secret, target.rules.guesses)
        return (
            OwnSecret(self.draft, self.rules.guesses)
            if self.draft and self.drafter == seat
            else None
        )

    @property
    def drafter(self) -> int | None:
        """The seat whose secret the `draft` is."""
        return self.set_first if self.terms.at_once else self.setter_of(self.turn)

    def as_shown(self) -> Self:
        """The duel with the computer no more guesses along than its player, while both guess."""
        own, computers = self.set_by(CHALLENGED), self.set_by(CHALLENGER)
        if not (self.terms.level and own and computers) or own.over or self.stop:
            return self
        so_far = computers.rules.target(computers.secret, computers.guesses[: len(own.guesses)])
        return self._with(CHALLENGER, so_far)

    def view(self, seat: int | None = None, context: Context = NO_CONTEXT) -> DuelView:
        shown, phase, outcomes = self.as_shown(), self.phase, self.outcomes
        waiting_for = shown.waiting_for
        guessers = [seat] if seat in waiting_for else waiting_for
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
            for turn, target in enumerate(shown.targets)
        )
        return DuelView(
            terms=self.terms,
            stakes=self.stakes,
            target_key=self.target_key,
            open=self.open,
            accepted=self.accepted,
            phase=phase,
            turn=self.turn,
            waiting_for=waiting_for,
            to_ping=self.to_ping,
            turns=turns,
            stop=self.stop,
            stopped_by=self.stopped_by,
            outcomes=outcomes,
            tie_break=tie_break(*self._merits()) if outcomes and not self.stop else None,
            guesser=guessers[0] if phase is Phase.GUESSING and len(guessers) == 1 else None,
            need=shown._need(),
        )

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        return {
            round_of(turn): (turn, target.view(reveal=self._is_revealed(target)))
            for turn, target in enumerate(self.targets)
            if self.setter_of(turn) != seat and target.guesses
        }

    def export(self, seat: int) -> dict[str, Any]:
        turns, shown = [], self.as_shown()
        for turn, target in enumerate(shown.targets):
            own = self.setter_of(turn) == seat
            # A setter gets their own secret in the end, even if it was never revealed.
            known = self._is_revealed(target) and not self.hides_secret(turn)
            view = target.view(reveal=known or (own and bool(self.stop)))
            turns.append({"role": "setter" if own else "breaker", **view.export()})
        if self.draft and self.drafter == seat and self.phase is Phase.OVER:
            turns.append({"role": "setter", "secret": self.draft})
        return {
            "terms": self.terms.export(),
            "outcome": self.outcomes[seat] if self.outcomes else None,
            "points": self.total(seat),
            "opponent_points": shown.total(other(seat)),
            "turns": turns,
        }

    def hides_secret(self, turn: int) -> bool:
        """Whether a turn's secret is a player's word in a duel that was called off."""
        by_player = self.vacancy(self.setter_of(turn)) is not Holder.COMPUTER
        return is_called_off(self.stop) and by_player and isinstance(self.rules, WordRules)

    def _has_begun(self) -> bool:
        """Whether a guess has been shown. The computer's wait for its player's."""
        if self.terms.level and self.terms.at_once:
            return bool(self.played_by(CHALLENGER))
        return self.guesses_made > 0

    def _merits(self) -> list[Merit]:
        found = merits(self.targets, self.opener, self.finished if self.terms.rewards_speed else ())
        return found if self.breaks_ties else [Merit(each.points) for each in found]

    def _need(self) -> Need | None:
        is_last_round = self.terms.at_once and self.step.stop == 2 * self.terms.rounds
        if not (is_last_round and self.phase is Phase.GUESSING and len(self.waiting_for) == 1):
            return None
        [seat], found = self.waiting_for, self._merits()
        is_first = self.terms.rewards_speed and not any(t.solved for t in self.targets[-2:])
        last = self.require_guesser(seat)
        return need(found[seat], found[other(seat)], last, is_first=is_first)

    def _turn_set_by(self, seat: int) -> int:
        """The next turn, counting from the open step's first, whose secret is `seat`'s."""
        return self.turn + (self.setter_of(self.turn) != seat)

    def _is_revealed(self, target: Target) -> bool:
        """Whether a secret may be shown. One never guessed at stays hidden, to be used again."""
        return target.over or bool(self.stop and target.guesses)

    def _require_started(self) -> None:
        self.require_open()
        if not self.accepted:
            raise Refusal("The duel has not begun. Wait until the challenge is accepted.")

    def _with(self, setter: int, target: Target) -> Self:
        """The duel with another target in place of the one that `setter` has in play."""
        turn = self._turn_set_by(setter)
        return replace(self, targets=(*self.targets[:turn], target, *self.targets[turn + 1 :]))

    def _with_secret(self, seat: int, secret: str, allowed: int | None) -> Self:
        rules = (
            self.rules if allowed == self.rules.guesses else replace(self.rules, guesses=allowed)
        )
        if self.phase is Phase.GUESSING:
            return self._with_replacement(seat, rules.target(secret))
        if not allowed or any(each != seat for each in self.waiting_for):
            return replace(self, draft=secret, set_first=seat)
        secrets = {self.drafter: self.draft or secret, seat: secret}
        opened = (rules.target(secrets[self.setter_of(turn)]) for turn in self.step)
        return replace(self, targets=(*self.targets, *opened), draft=None)

    def _with_replacement(self, seat: int, target: Target) -> Self:
        new = self._with(seat, target)
        if self.target_key == new.target_key or self.waiting_for_computer:
            return new
        if self.new_terms is NewTerms.SEEN:
            raise Refusal(
                "Your opponent has been told of one change already. A new codeword must keep its "
                "length and its number of guesses."
            )
        return replace(new, new_terms=NewTerms.UNSEEN)


def challenge(terms: Terms, opener: int = CHALLENGER, context: Context = NO_CONTEXT) -> Duel:
    """Make a new duel. If the computer is challenged, it accepts at once."""
    return Duel(terms, opener, accepted=terms.level is not None).with_computers_secret(context)
