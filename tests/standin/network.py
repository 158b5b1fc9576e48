"""What lies between the bot and the stand-in: delay, rate limits and failing calls."""

import json
import re
import time
from collections import deque
from dataclasses import dataclass, field
from random import Random

GLOBAL_LIMIT = 50
CHANNEL_LIMIT, CHANNEL_WINDOW = 5, 5.0
_FAILURES = (500, 502, 503, "503 after", "reset")


@dataclass
class Fault:
    """What to do with calls matching `pattern`, such as `POST /channels/700/messages`.

    `status` is an HTTP status, "reset" or "hang", or "hang after" or "503 after" for a call that
    takes effect all the same, as does "stall after", whose body stops halfway. "ban" is a 429 of
    Cloudflare's, and "pass" lets a call by the later faults. `retry_after` is for either 429, and
    `field` is the one that a 400 objects to. With `sending`, the call's JSON must match that too.
    """

    pattern: str
    status: int | str
    code: int = 0
    times: float = float("inf")
    retry_after: float = 0.02
    field: str = ""
    sending: str = ""
    hits: int = 0

    def matches(self, call: str, body: object) -> bool:
        return bool(re.search(self.pattern, call) and re.search(self.sending, json.dumps(body)))

    def end(self) -> None:
        self.times = 0


@dataclass
class Verdict:
    """What the rate limits say to a call. It may pass if `retry_after` is 0."""

    headers: dict[str, str] = field(default_factory=dict)
    retry_after: float = 0.0
    is_global: bool = False


@dataclass
class Network:
    """By default instant, unlimited and healthy. `round_trip` is a range of seconds."""

    round_trip: tuple[float, float] = (0.0, 0.0)
    limited: bool = False
    failing: float = 0.0
    random: Random = field(default_factory=lambda: Random(0))
    faults: list[Fault] = field(default_factory=list)
    too_many: int = 0
    hanging: set[int] = field(default_factory=set)
    """The bot's ports from which a call has come that is being left without an answer."""
    _last_second: deque[float] = field(default_factory=deque)
    _buckets: dict[tuple[str, str], tuple[float, int]] = field(default_factory=dict)

    @classmethod
    def realistic(cls, failing: float = 0.0, seed: int = 0) -> "Network":
        return cls((0.1, 0.3), limited=True, failing=failing, random=Random(seed))

    def one_way(self) -> float:
        return self.random.uniform(*self.round_trip) / 2

    def fault_for(self, call: str, body: object) -> Fault | None:
        for fault in self.faults:
            if fault.hits < fault.times and fault.matches(call, body):
                fault.hits += 1
                return fault
        in_play = not re.search("/gateway|/oauth2|GET /users/@me", call)
        if self.failing and in_play and self.random.random() < self.failing:
            return Fault(call, self.random.choice(_FAILURES))
        return None

    def admit(self, method: str, path: list[str]) -> Verdict:
        """Count a call. Those made with an interaction's token are exempt."""
        if not self.limited or path[0] in ("interactions", "webhooks"):
            return Verdict()
        now = time.perf_counter()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= GLOBAL_LIMIT:
            self.too_many += 1
            headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            return Verdict(headers, self._last_second[0] + 1 - now, is_global=True)
        self._last_second.append(now)
        return self._admit_to_channel(method, path[1], now) if path[0] == "channels" else _ROOMY

    def _admit_to_channel(self, method: str, channel: str, now: float) -> Verdict:
        resets_at, used = self._buckets.get((method, channel), (0.0, 0))
        if now >= resets_at:
            resets_at, used = now + CHANNEL_WINDOW, 0
        self._buckets[method, channel] = resets_at, used + 1
        headers = _headers(f"messages-{method}", CHANNEL_LIMIT, used + 1, resets_at - now)
        if used < CHANNEL_LIMIT:
            return Verdict(headers)
        self.too_many += 1
        return Verdict(headers | {"X-RateLimit-Scope": "user"}, resets_at - now)


def _headers(bucket: str, limit: int, used: int, reset_after: float) -> dict[str, str]:
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(max(0, limit - used)),
        "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
        "X-RateLimit-Reset-After": f"{reset_after:.3f}",
    }


_ROOMY = Verdict(_headers("other", 1000, 1, 1))
