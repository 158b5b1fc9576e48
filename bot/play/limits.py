"""Limits on how often one player may do something. They are kept in memory alone."""

from collections import deque
from collections.abc import Hashable

from engine.kinds import MINUTE

PUBLIC_GAMES_A_MINUTE = 10


class RateLimit:
    """Allows each key `most` uses in any period of `seconds`. It is not thread-safe."""

    def __init__(self, most: int, seconds: float) -> None:
        self.most, self.seconds = most, seconds
        self._uses: dict[Hashable, deque[float]] = {}
        self._swept_at = 0.0

    def take(self, key: Hashable, now: float) -> float:
        """Count one use and return 0 or, at the limit, return the seconds until one is free."""
        if abs(now - self._swept_at) > self.seconds:
            self._uses = {
                k: uses for k, uses in self._uses.items() if now - uses[-1] < self.seconds
            }
            self._swept_at = now
        uses = self._uses.get(key) or deque(maxlen=self.most)
        if len(uses) == self.most and 0 <= now - uses[0] < self.seconds:
            return uses[0] + self.seconds - now
        uses.append(now)
        self._uses[key] = uses
        return 0.0


def public_posts() -> RateLimit:
    """The limit on what one member has the bot post for a whole channel to see."""
    return RateLimit(PUBLIC_GAMES_A_MINUTE, MINUTE)
