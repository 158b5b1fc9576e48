"""What every kind of game offers. The code around the engine relies on nothing else."""

from collections.abc import Mapping
from typing import Any, Protocol, Self

from engine.context import Context
from engine.games import Cost, Event, Fit, Holder, Kind, Phase, Result, Stop
from engine.puzzles import PuzzleView


class StateView(Protocol):
    """A game as it may be shown. It has no field for a secret that is not yet revealed."""

    @property
    def phase(self) -> Phase: ...

    @property
    def private(self) -> bool:
        """Whether it is for one player's eyes alone."""

    @property
    def puzzle(self) -> PuzzleView | None:
        """The puzzle that a guess would go to."""

    @property
    def guesser(self) -> int | None:
        """The seat whose guess is awaited, if it is just one."""

    @property
    def guessers(self) -> tuple[int, ...]:
        """Who made each guess, where several seats share a puzzle."""

    @property
    def mark(self) -> str:
        """Names the puzzle in play and its terms, so that a guess meant for another is refused."""

    def puzzle_of(self, turn: int) -> PuzzleView: ...


class State(Protocol):
    """A game's frozen state. A move returns the next one, or raises a `Refusal`."""

    @property
    def kind(self) -> Kind: ...

    @property
    def phase(self) -> Phase: ...

    @property
    def stop(self) -> Stop | None: ...

    @property
    def turn(self) -> int:
        """The number, from 0, of the secret that is or will next be in play."""

    @property
    def waiting_for(self) -> int | None:
        """The seat whose time is running, if it is just one's."""

    @property
    def guesses_made(self) -> int: ...

    @property
    def time_limit(self) -> int:
        """The seconds that the present step may take."""

    @property
    def results(self) -> tuple[Result, ...]:
        """By seat. Empty while in play, and for a game that ended with no result."""

    def vacancy(self, seat: int) -> Holder:
        """Who holds this seat if no person does."""

    def is_own(self, seat: int | None) -> bool:
        """Whether `seat` plays for themselves here, and does not just share the channel's game."""

    def seen_by(self, seat: int) -> Self:
        """The game once `seat` has been shown how it stands."""

    def fit(self, seat: int, text: str) -> Fit: ...

    def require_guesser(self, seat: int, context: Context) -> object:
        """Refuse unless `seat` may guess now."""

    def guess(self, seat: int, text: str, context: Context) -> Self: ...

    def take_hint(self) -> Self: ...

    def cost_of_giving_up(self, seat: int, *, manager: bool = False) -> Cost | None:
        """None if it costs nothing, so that the player need not be asked."""

    def give_up(self, seat: int, *, manager: bool = False) -> Self: ...

    def abandoned(self, seat: int) -> Self:
        """The open game after the player in `seat` has gone for good."""

    def without(self, seat: int | None) -> Self:
        """The game once a manager has ended this member's part; itself if they have none."""

    def timed_out(self, *, players_knew: bool = True) -> Self: ...

    def called_off(self) -> Self: ...

    def events(self, before: "State | None") -> list[Event]:
        """What the move from `before` brought about or, with None, the game's creation."""

    def view(self, seat: int | None, context: Context) -> StateView:
        """What everybody may see or, if `seat` has a board of its own, that."""

    def free_seat(self, seats: int) -> int:
        """The seat that a newcomer would take, when `seats` have been given out."""

    def puzzle_for_solver(self) -> PuzzleView | None:
        """The guesses so far at the secret in play, with no word masked."""

    def played_by(self, seat: int) -> Mapping[int, tuple[int, PuzzleView]]:
        """Each turn that `seat` guessed in and its puzzle, by round; 0 in a game without any."""

    def export(self, seat: int) -> dict[str, Any]:
        """All that `seat` may know of the game, as plain data."""
