"""A race: in each round everybody in a channel breaks the same secret, each out of sight."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from engine.errors import GameOver, Offer, Refusal, TargetChanged, require_between
from engine.games.contract import CommonRules, State
from engine.games.duel_terms import require_rounds
from engine.games.race_rounds import Round, Run, rankings
from engine.games.race_view import RacerView, RaceView, Ranking, RoundSoFar
from engine.kinds import (
    MINUTE,
    Cost,
    Event,
    Events,
    Fit,
    Kind,
    Outcome,
    Phase,
    Result,
    Stop,
)
from engine.phrases import N_
from engine.targets import Rules, Target, TargetView
from engine.targets.context import NO_CONTEXT, Context

STARTER = 0
MAX_RACERS = 100
FEWEST_RANKED = 3
"""How many racers must have guessed for a win to count on the leaderboard."""
ROUNDS, DEFAULT_ROUNDS = range(1, 11), 3
MINUTES, DEFAULT_MINUTES = range(1, 31), 5
LOBBY_LIMIT, PAUSE = 15 * MINUTE, 15
LAST_CALL = MINUTE
"""The seconds that idle racers get for a first guess, once all the others have finished a round."""


@dataclass(frozen=True)
class Race(CommonRules):
    """A race's state. All secrets are picked at the start, and seats go in order of joining."""

    rules: Rules
    rounds: tuple[Round, ...]
    minutes: int
    phase: Phase = Phase.PENDING
    turn: int = 0
    """The round in play, from 0. In a pause and at the end, it is the round last played."""
    seats: int = 1
    awaited: frozenset[int] = frozenset({STARTER})
    """The seats that the open round waits for or, between rounds, that the next one will."""
    left: frozenset[int] = frozenset()
    removed: frozenset[int] = frozenset()
    """The seats that a manager took out. They lose their rank, and cannot come back."""
    deleted: frozenset[int] = frozenset()
    """The seats whose players deleted their data. They lose their rank, but count as rivals."""
    guesses_made: int = 0
    stop: Stop | None = None
    has_last_call: bool = True
    """False for a race begun before version 1.3, whose rounds wait for everybody."""

    kind = Kind.RACE
    waiting_for = ()  # the racers all guess at once, against one clock

    @classmethod
    def propose(
        cls, rules: Rules, rounds: int, minutes: int, context: Context = NO_CONTEXT
    ) -> Self:
        require_rounds(rounds, ROUNDS)
        message = N_("Minutes must be a whole number from {least} to {most}.")
        require_between(minutes, MINUTES, message)
        secrets: list[str] = []
        for _ in range(rounds):
            secrets.append(rules.pick_secret(context, used=secrets))
        return cls(replace(rules, guesses=rules.par), tuple(map(Round, secrets)), minutes)

    @property
    def time_limit(self) -> int:
        limits = {Phase.PENDING: LOBBY_LIMIT, Phase.RESTING: PAUSE}
        return limits.get(self.phase, self.minutes * MINUTE)

    @property
    def last_call(self) -> int | None:
        now = self.rounds[self.turn]
        active = self.awaited.intersection(now.runs)
        if self.phase is not Phase.GUESSING or not (self.has_last_call and active):
            return None
        return LAST_CALL if all(map(now.finished, active)) else None

    @property
    def host(self) -> int | None:
        """The starter's seat, whether they race or not. None once they are removed or deleted."""
        return None if STARTER in self.removed | self.deleted else STARTER

    @property
    def have_guessed(self) -> frozenset[int]:
        """The seats that have guessed in any round."""
        return frozenset().union(*(each.runs for each in self.rounds)) - self.removed

    @property
    def ranked(self) -> bool:
        return len(self.have_guessed) >= FEWEST_RANKED

    @cached_property
    def rankings(self) -> tuple[Ranking, ...]:
        """The racers' ranks after the rounds that are over. Every racer's own board asks."""
        closed, seats = self.rounds[: self._rounds_closed], self.have_guessed - self.deleted
        return rankings(closed, seats, self.minutes * MINUTE) if closed else ()

    @property
    def results(self) -> tuple[Result, ...]:
        """Each seat's result. Those who never guessed share the last rank."""
        if self.phase is not Phase.OVER or self.stop or not (ranked_seats := self.rankings):
            return ()
        by_seat = {
            each.seat: Result(each.rank, each.points, Outcome.WIN if each.wins else Outcome.LOSS)
            for each in ranked_seats
        }
        absent = Result(len(ranked_seats) + 1, 0, Outcome.LOSS)
        return tuple(by_seat.get(seat, absent) for seat in range(self.seats))

    def is_own(self, seat: int | None) -> bool:
        return seat is not None and seat < self.seats and not self._is_out(seat)

    def fit(self, seat: int, text: str) -> Fit:
        if self.phase is Phase.PENDING:
            return Fit.NONE
        # A racer who has just finished still counts as awaited. A late guess of theirs then
        # prompts a question, and is not spent in another of their games.
        fit = self._target(seat).fit(text) if self.phase is Phase.GUESSING else self.rules.fit(text)
        return Fit.AWAITED if fit is Fit.LENGTH and not self._is_out(seat) else fit

    def join(self, seat: int) -> Self:
        """Add `seat` to the race, for the first time or after it has sat a round out."""
        self._require_open()
        if seat in self.awaited:
            if self.phase is Phase.PENDING:
                raise Refusal("You are in this race already. Wait for it to start.")
            return self
        if seat in self.removed:
            raise Refusal("A manager has taken you out of this race. You can join the next one.")
        if not self.is_own(seat) and self.seats - len(self.left | self.removed) >= MAX_RACERS:
            raise Refusal(
                "This race is full, with {most} players. Join the next one.", most=MAX_RACERS
            )
        race = replace(self, left=self.left - {seat}, deleted=self.deleted - {seat})
        return replace(race, seats=max(self.seats, seat + 1), awaited=self.awaited | {seat})

    def start(self, seat: int, *, manager: bool = False) -> Self:
        self._require_open()
        if self.phase is not Phase.PENDING:
            raise Refusal(
                "This race has started already. You can still take part.", offers=Offer.JOIN
            )
        stands_in = self.host is None and seat in self.awaited
        if not (manager or stands_in or seat == self.host):
            raise Refusal("Only its starter or a server manager can start the race. Ask them.")
        if not self.awaited:
            raise Refusal(
                "Nobody is in this race yet. Wait for somebody to press **Join**.",
                offers=Offer.JOIN,
            )
        return replace(self, phase=Phase.GUESSING)

    def require_guesser(self, seat: int, context: Context = NO_CONTEXT) -> None:
        self._require_open()
        if self.phase is Phase.PENDING:
            raise Refusal("The race has not started yet. Guess once it has.")
        if self.phase is Phase.RESTING or context.target_key not in ("", str(self.turn)):
            raise TargetChanged(N_("That round is over, so your guess did not count."))
        if self.rounds[self.turn].finished(seat):
            raise Refusal("You have finished this round. Wait for the others.")

    def guess(self, seat: int, text: str, context: Context = NO_CONTEXT) -> Self:
        self.require_guesser(seat, context)
        race, now = self.join(seat), self.rounds[self.turn]
        # A crash gives back a few seconds, which must not put a later guess before an earlier one.
        latest = max((run.seconds for run in now.runs.values()), default=0.0)
        seconds = min(max(latest, self.time_limit - context.time_left), self.time_limit)
        run = Run(self._target(seat).guess(text, context), round(seconds, 3))
        rounds = list(self.rounds)
        rounds[self.turn] = Round(now.secret, {**now.runs, seat: run})
        race = replace(race, rounds=tuple(rounds), guesses_made=self.guesses_made + 1)
        return race._closed_if_all_finished() if run.target.over else race

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost:
        unopposed = seat == self.host and self.have_guessed <= {STARTER}
        return Cost.RACE_ENDS if manager or unopposed else Cost.RACE_LEFT

    def give_up(self, seat: int, *, manager: bool = False) -> Self:
        """End the race, if `seat` may, or else leave it."""
        if self.cost_of_giving_up(seat, manager=manager) is Cost.RACE_ENDS:
            return self.stopped(Stop.CALLED_OFF)
        return self.leave(seat)

    def leave(self, seat: int) -> Self:
        self._require_open()
        if not self.is_own(seat):
            raise Refusal("You are not in this race, and only a server manager can end it.")
        return replace(self, left=self.left | {seat})._no_longer_awaiting(seat)

    def without_player(self, seat: int, *, removed: bool) -> Self:
        if seat in self.removed:
            return self
        if removed:
            race = replace(self, removed=self.removed | {seat})
        else:
            race = replace(self, left=self.left | {seat}, deleted=self.deleted | {seat})
        race = race._no_longer_awaiting(seat)
        is_deserted = race.phase is Phase.PENDING and not race.awaited and race.host is None
        return race.stopped(Stop.CALLED_OFF) if is_deserted else race

    def stopped(self, why: Stop) -> Self:
        """End the race. If only a round or a pause has run out of time, go on to the next step."""
        self._require_open()
        if why is not Stop.TIMED_OUT or self.phase is Phase.PENDING:
            return replace(self, phase=Phase.OVER, stop=why)
        if self.phase is Phase.RESTING:
            return replace(self, phase=Phase.GUESSING, turn=self.turn + 1)
        return self._round_closed()

    def events(self, before: State | None) -> Events:
        if before is None or (self.phase, self.last_call) == (before.phase, before.last_call):
            return []
        events: Events = [] if before.phase is Phase.PENDING else [Event.OWN_BOARDS_BEHIND]
        if self.results:
            return [*events, Event.BOARD_TO_BRING_BACK]  # the private boards have buried the card
        return events if self.phase is before.phase else [*events, Event.CLOCK_RENEWED]

    def view(self, seat: int | None = None, context: Context = NO_CONTEXT) -> RaceView | RacerView:
        terms = self.rules, len(self.rounds), self.minutes
        shared = (*terms, self.phase, self.turn, self.stop, self.last_call is not None)
        now, closed = self.rounds[self.turn], self._rounds_closed > self.turn
        if seat is not None and self.is_own(seat) and self.phase is not Phase.PENDING:
            target = self._target(seat)
            finished = closed or target.over
            return RacerView(
                *shared,
                guesser=seat,
                target=target.shown(context, reveal=closed),
                points=target.duel_points if finished else None,
                still_racing=sum(not now.finished(each) for each in self.awaited)
                if finished
                else 0,
                ranking=next((p for p in self.rankings if p.seat == seat), None)
                if closed
                else None,
            )
        progress = (
            RoundSoFar(each, len(self._target(each).guesses), now.finished(each))
            for each in sorted(self.awaited, key=self._lead)
            if self.phase is Phase.GUESSING
        )
        return RaceView(
            *shared,
            racers=tuple(sorted(self.awaited)),
            progress=tuple(progress),
            rankings=self.rankings,
            revealed=self._last_secret(context),
            ranked=self.ranked,
            round_was_played=bool(now.runs),
            had_guesses=any(each.runs for each in self.rounds),
        )

    def free_seat(self, taken: int) -> int:
        """The seat of somebody who left without a guess, or else a new one."""
        return min(self.left - self.have_guessed - self.removed - {STARTER}, default=taken)

    def without_blocked_words(self, context: Context) -> Self:
        rounds, screen = list(self.rounds), context.screen(self.rules.language)
        for turn in range(self.turn + (self.phase is not Phase.PENDING), len(rounds)):
            if self.rules.language and rounds[turn].secret in screen:
                used = [each.secret for each in rounds]
                with suppress(Refusal):  # if every word is blocked, it stays, and is masked
                    rounds[turn] = Round(self.rules.pick_secret(context, used))
        return replace(self, rounds=tuple(rounds))

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        return {
            turn + 1: (turn, each.runs[seat].target.view(reveal=turn < self._rounds_closed))
            for turn, each in enumerate(self.rounds)
            if seat in each.runs
        }

    def export(self, seat: int) -> dict[str, Any]:
        rank = next((each for each in self.rankings if each.seat == seat), None)
        return {
            "rules": self.rules.export() | {"rounds": len(self.rounds), "minutes": self.minutes},
            "place": rank and rank.rank,
            "points": rank and rank.points,
            "turns": [
                {
                    "round": number,
                    "seconds": self.rounds[turn].runs[seat].seconds,
                    **target.export(),
                }
                for number, (turn, target) in self.played_by(seat).items()
            ],
        }

    @property
    def _rounds_closed(self) -> int:
        return self.turn + (self.phase in (Phase.RESTING, Phase.OVER) and not self.stop)

    def _last_secret(self, context: Context) -> str | None:
        if not self._rounds_closed:
            return None
        target = self.rules.target(self.rounds[self._rounds_closed - 1].secret)
        return target.shown(context, reveal=True).revealed

    def _target(self, seat: int) -> Target:
        now = self.rounds[self.turn]
        return now.runs[seat].target if seat in now.runs else self.rules.target(now.secret)

    def _lead(self, seat: int) -> tuple[bool, float, int]:
        """A sort key: finished racers by their time, then the others by most guesses made."""
        run = self.rounds[self.turn].runs.get(seat)
        if run and run.target.over:
            return False, run.seconds, seat
        return True, -len(run.target.guesses) if run else 0, seat

    def _is_out(self, seat: int) -> bool:
        return seat in self.left or seat in self.removed

    def _no_longer_awaiting(self, seat: int) -> Self:
        race = replace(self, awaited=self.awaited - {seat})
        if race.phase is Phase.RESTING and not race.awaited:
            return replace(race, phase=Phase.OVER)
        return race._closed_if_all_finished() if race.phase is Phase.GUESSING else race

    def _closed_if_all_finished(self) -> Self:
        done = all(map(self.rounds[self.turn].finished, self.awaited))
        return self._round_closed() if done else self

    def _round_closed(self) -> Self:
        """Close the round. The race goes on only if somebody who guessed in it is still racing."""
        staying = self.awaited.intersection(self.rounds[self.turn].runs)
        if not staying or self.turn + 1 == len(self.rounds):
            return replace(self, phase=Phase.OVER)
        return replace(self, phase=Phase.RESTING, awaited=staying)

    def _require_open(self) -> None:
        if self.phase is Phase.OVER:
            raise GameOver(
                N_("That race is over. Start a new one with `/race`."), offers=Offer.RACE
            )
