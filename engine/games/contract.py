"""The methods that every kind of game and its view must have."""

from collections.abc import Mapping
from typing import Any, Protocol, Self

from engine.errors import Refusal
from engine.kinds import Cost, Events, Fit, Holder, Kind, Phase, Result, Stop
from engine.targets import Rules, TargetView
from engine.targets.context import Context


class StateView(Protocol):
    """A game as it may be shown. It has no field for a secret that is not yet revealed."""

    @property
    def phase(self) -> Phase: ...

    @property
    def private(self) -> bool:
        """Whether only one player may see this view."""

    @property
    def target(self) -> TargetView | None:
        """The target that a guess would go to."""

    @property
    def guesser(self) -> int | None:
        """The seat that would guess at `target`. None if no guess is awaited, or anybody's."""

    @property
    def guessers(self) -> tuple[int, ...]:
        """The seat that made each guess of a team game. Empty in other games."""

    @property
    def target_key(self) -> str:
        """Names the target in play and its terms, so that a guess meant for another is refused."""

    def target_of(self, turn: int) -> TargetView: ...


class CommonRules(Protocol):
    """The methods of `State` that have a default. A kind of game overrides those that differ."""

    __slots__ = ()

    @property
    def remind_before(self) -> float | None:
        """The seconds left at which the awaited player is reminded, if they ever are."""
        return None

    @property
    def last_call(self) -> int | None:
        """The most seconds left while only idle players hold the game up. Otherwise None."""
        return None

    @property
    def to_ping(self) -> tuple[int, ...]:
        """The seats whose players are to be pinged about the present step."""
        return ()

    def vacancy(self, seat: int) -> Holder:
        """Who holds this seat if no person does."""
        return Holder.FORMER

    def is_own(self, seat: int | None) -> bool:
        """Whether `seat` plays for itself. A team's member and a race's onlooker do not."""
        return True

    def free_seat(self, taken: int) -> int:
        """The seat for a newcomer to a channel's game, in which `taken` seats are given out."""
        return taken

    def seen_by(self, seat: int) -> Self:
        """The game after `seat` has been shown the board, and so knows of any changed terms."""
        return self

    def take_hint(self) -> Self:
        """The game once a hint has been given in it, or a `Refusal` if it allows none."""
        raise Refusal("That game has no hints. Review your guesses once it is over.")

    def hides_secret(self, turn: int) -> bool:
        """Whether a turn's secret stays hidden although the game is over."""
        return False

    def without_blocked_words(self, context: Context) -> Self:
        """The game with a new word in place of each blocked one that is still to be played."""
        return self


class State(CommonRules, Protocol):
    """A game's frozen state. A move returns the next one, or raises a `Refusal`."""

    @property
    def kind(self) -> Kind: ...

    @property
    def phase(self) -> Phase: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def stop(self) -> Stop | None: ...

    @property
    def turn(self) -> int:
        """The number, from 0, of the first secret that is or will next be in play."""

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats whose time is running. Empty once over, and where anybody may play."""

    @property
    def guesses_made(self) -> int: ...

    @property
    def time_limit(self) -> int:
        """The seconds that the present step may take."""

    @property
    def results(self) -> tuple[Result, ...]:
        """Each seat's result. Empty while in play, and for a game that ended with no result."""

    def fit(self, seat: int, text: str) -> Fit: ...

    def require_guesser(self, seat: int, context: Context) -> object:
        """Raise a `Refusal` unless `seat` may guess now."""

    def guess(self, seat: int, text: str, context: Context) -> Self: ...

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        """What giving up would cost, or None if nothing, so that the player need not be asked."""

    def give_up(self, seat: int, *, manager: bool = False) -> Self: ...

    def without_player(self, seat: int, *, removed: bool) -> Self:
        """The game once a player has deleted their data or been `removed` by a moderator."""

    def stopped(self, why: Stop) -> Self:
        """The game once its present step has run out of time, or it has been called off."""

    def events(self, before: "State | None") -> Events:
        """The events caused by the move from `before`. With None, those of the game's creation."""

    def view(self, seat: int | None, context: Context) -> StateView:
        """The public view or, if `seat` has a private board as a racer does, that seat's view."""

    def played_by(self, seat: int) -> Mapping[int, tuple[int, TargetView]]:
        """Map each round that `seat` guessed in to its turn and target. A solo game has round 0."""

    def export(self, seat: int) -> dict[str, Any]:
        """All that `seat` may know of the game, as plain data."""
