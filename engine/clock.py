"""A game's clock, which runs only while its player could know that it is their turn."""

from dataclasses import dataclass, replace
from enum import IntFlag

from engine.kinds import HOUR


class Hold(IntFlag):
    """Why a clock stands still. The values are stored."""

    NONE = 0
    UNTOLD = 1
    """The ping or DM to the player in seat 0 has not been delivered. `on` gives another seat's."""
    UNREAD = 2
    """The player in seat 0 may have sent their secret while the bot was away."""
    ANY = UNTOLD | UNREAD
    UNSHOWN = 16
    """Discord has refused to show the game's board."""

    def on(self, *seats: int) -> "Hold":
        """This reason for each of these seats of a duel."""
        return Hold(sum(self << 2 * seat for seat in seats))


def longest_hold(time_limit: int) -> int:
    """How long a clock may be held before its game is called off."""
    return max(HOUR, time_limit)


@dataclass(frozen=True, slots=True)
class Clock:
    """A player's time. While the clock is held, `deadline` is when the game is called off."""

    deadline: float
    holds: Hold = Hold.NONE
    time_left: float = 0.0
    cut: float = 0.0
    """The seconds taken off the deadline because a race's round waits only for idle racers."""

    def with_last_call(self, seconds: int | None, now: float) -> "Clock":
        """Cut the time left to at most `seconds`. With None, give back the time that was cut."""
        full = self.deadline + self.cut
        deadline = full if seconds is None else min(full, now + seconds)
        return replace(self, deadline=deadline, cut=full - deadline)

    def runs_out_at(self, now: float) -> float:
        """When the player's time is up, if the clock runs from now on."""
        return now + self.time_left if self.holds else self.deadline

    def is_held_for(self, seat: int) -> bool:
        return bool(self.holds & (Hold.ANY.on(seat) | Hold.UNSHOWN))

    def held_for(self, now: float, time_limit: int) -> float:
        return now - self.deadline + longest_hold(time_limit) if self.holds else 0.0

    def held(self, why: Hold, now: float, time_limit: int) -> "Clock":
        if self.holds:
            return replace(self, holds=self.holds | why)
        return Clock(now + longest_hold(time_limit), why, max(0.0, self.deadline - now))

    def held_only_by(self, reasons: int, now: float) -> "Clock":
        """Lift every hold but these. The clock runs again if none is left."""
        if holds := Hold(self.holds & reasons):
            return replace(self, holds=holds)
        return Clock(self.runs_out_at(now)) if self.holds else self
