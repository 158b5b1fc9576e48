"""What may be known of a race: by everybody, and by one racer."""

from dataclasses import dataclass

from engine.errors import Offer, Refusal
from engine.kinds import Phase, Stop
from engine.targets import Rules, TargetView


@dataclass(frozen=True, slots=True)
class RoundSoFar:
    """How far a racer is in the open round, with nothing of what they guessed or were told."""

    seat: int
    used: int
    finished: bool


@dataclass(frozen=True, slots=True)
class Ranking:
    """A racer's standing after the finished rounds. `gained` is their points in the latest one."""

    seat: int
    rank: int
    points: int
    seconds: float
    gained: int

    @property
    def wins(self) -> bool:
        """Whether this standing wins the race if it is final. Nobody wins with no points."""
        return self.rank == 1 and self.points > 0


@dataclass(frozen=True, slots=True)
class _Shared:
    rules: Rules
    rounds: int
    minutes: int
    phase: Phase
    turn: int
    stop: Stop | None
    is_last_call: bool
    """Whether the round waits only for racers who have not guessed in it."""

    guessers = ()

    @property
    def target_key(self) -> str:
        return str(self.turn)

    def target_of(self, turn: int) -> TargetView:
        raise Refusal(
            "Everybody in a race has their own board. Use `/board` to see yours.",
            offers=Offer.BOARD,
        )


@dataclass(frozen=True, slots=True)
class RaceView(_Shared):
    """What everybody sees of a race. `revealed` is the secret of the latest finished round."""

    racers: tuple[int, ...]
    progress: tuple[RoundSoFar, ...]
    rankings: tuple[Ranking, ...]
    revealed: str | None
    ranked: bool
    round_was_played: bool
    had_guesses: bool
    """Whether anybody guessed in any round, even a racer who has since been removed."""

    private = False
    target = None  # racers guess on their own boards, and not on the card
    guesser = None


@dataclass(frozen=True, slots=True)
class RacerView(_Shared):
    """One racer's own board. `points` is None until they have finished the round."""

    guesser: int
    target: TargetView
    points: int | None
    still_racing: int
    ranking: Ranking | None
    """The racer's standing, once the round is over."""
    asked_for_more: bool = False
    """Whether the racer has just pressed the button for the next round or for their rank."""

    private = True
