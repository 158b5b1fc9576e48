"""The bot's own idea of the time, which a jump of the system clock does not disturb."""

import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

TOLERANCE = 5.0
"""Seconds by which the system clock must differ from the bot's to count as having jumped."""
BELIEVE_AFTER = 600.0
"""Seconds after which a jump is believed although Discord has not confirmed it."""


class SteadyClock:
    """Unix time, set once from the system clock and then advanced by the monotonic one.

    A jump of the system clock may be a correction or a fault. Discord's timestamps tell which.
    """

    def __init__(self, system: Callable[[], float]) -> None:
        self._system = system
        self._offset: float | None = None
        self._agreed_at = 0.0
        self._false_jump: float | None = None
        """The size of the latest jump that Discord's time showed to be a fault."""

    def __call__(self) -> float:
        if self._offset is None:
            self._offset, self._agreed_at = self._system() - time.monotonic(), time.monotonic()
        return time.monotonic() + self._offset

    def follow_system(self, discord_time: float | None = None) -> bool:
        """Adopt the system's time if it has jumped and seems right. Returns whether it was adopted.

        It seems right if it is the nearer to `discord_time` or, without that, if the jump lasts.
        """
        steady = self()
        jump = self._system() - steady
        known_fault = self._false_jump is not None and abs(jump - self._false_jump) < TOLERANCE
        if abs(jump) < TOLERANCE or known_fault:
            self._agreed_at = time.monotonic()
            return False
        if discord_time is None and time.monotonic() - self._agreed_at < BELIEVE_AFTER:
            return False
        if discord_time and abs(steady - discord_time) <= abs(steady + jump - discord_time):
            self._false_jump = jump
            return False
        self._offset = self._false_jump = None
        return True


class ClockCheck:
    """Compares the system clock with the `Date` header of Discord's latest response."""

    def __init__(self) -> None:
        self._heard = "", 0.0, 0.0

    def note(self, date: str) -> None:
        self._heard = date, time.time(), time.monotonic()

    def seconds_fast(self) -> float:
        """By how much the system clock is ahead of Discord's. 0 if that is not known."""
        date, system_then, monotonic_then = self._heard
        try:
            discord_then = parsedate_to_datetime(date).timestamp()
        except ValueError:
            return 0.0
        # The host may have set the clock since. But a machine that has slept looks the same, as
        # its monotonic clock stood still, so the clock must be wrong by both reckonings.
        now = time.time() - (discord_then + time.monotonic() - monotonic_then)
        return min(system_then - discord_then, now, key=abs)
