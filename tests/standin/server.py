"""What the stand-in knows: messages, interactions and commands. It outlives any bot."""

import asyncio
import ssl
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from discord.utils import time_snowflake

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.network import Fault, Network
from tests.standin.payloads import BOT_ID, EPHEMERAL, Json
from tests.standin.places import IN_BOTS_DM, USER_INSTALL, Place

TOKEN = "stand-in.bot-token.0123456789abcdef"
THINKING, SILENT_DEFER, UPDATE, FORM = 5, 6, 7, 9


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it. `answer` is a message or a form."""

    user_id: int
    channel_id: int
    original: Json | None
    answer: asyncio.Future[Json]
    began_at: float
    stalled_before: float
    """What `Discord.stalled` gave when the interaction was sent."""
    sent_at: float = field(default_factory=time.perf_counter)
    first_response: int | None = None
    answered_at: float | None = None
    calls: int = 0
    """How many calls were made with its token."""
    follow_ups: list[Json] = field(default_factory=list)
    met_fault: bool = False

    @property
    def deferred(self) -> bool:
        return self.first_response in (THINKING, SILENT_DEFER)


class Discord:
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.address = ""
        self.tls = tls
        self.network = Network()
        self.gateway = Gateway(lambda: self.network.one_way())
        self.skipped = 0.0
        """Seconds that a test has made pass at once."""
        self.stalled: Callable[[], float] = lambda: 0.0
        """Gives a running total of seconds that do not count against the time for an answer."""
        self.messages: dict[int, Json] = {}
        self.exchanges: dict[str, Exchange] = {}
        self.application = payloads.application()
        self.commands: list[Json] = []
        self.places: dict[int, Place] = {}
        """By channel. Any other channel is on a server that has, or had, the bot."""
        self.files: list[bytes] = []
        self.calls: list[str] = []
        self.pings: dict[int, Counter[int]] = defaultdict(Counter)
        """By channel, how often each user was pinged."""
        self.on_change: Callable[[Json], None] = lambda message: None
        self.watchers: dict[int, asyncio.Event] = {}
        """By channel, an event that is set whenever a message there comes, changes or goes."""
        self._channels: dict[int, dict[int, Json]] = defaultdict(dict)
        self._last_id = 0

    def now(self) -> float:
        return time.time() + self.skipped

    def is_too_late(self, exchange: Exchange) -> bool:
        """Whether the three seconds for an interaction's first response are over."""
        overdue = time.perf_counter() - exchange.sent_at - 3
        return overdue > 0 and overdue > self.stalled() - exchange.stalled_before

    def allow_user_install(self) -> None:
        self.application["integration_types_config"][str(USER_INSTALL)] = {}

    def has_bot(self, channel_id: int) -> bool:
        place = self.places.get(channel_id)
        return not place or place.context == IN_BOTS_DM or place.server_id in self.gateway.servers

    def new_id(self) -> int:
        now = time_snowflake(datetime.fromtimestamp(self.now(), UTC))
        self._last_id = max(self._last_id + 1, now)
        return self._last_id

    def post(self, channel_id: int, body: Json, author_id: int = BOT_ID) -> Json:
        message = payloads.message(self.new_id(), channel_id, author_id, body)
        self.messages[int(message["id"])] = message
        if not message["flags"] & EPHEMERAL:
            self._channels[channel_id][int(message["id"])] = message
        self.pings[channel_id].update(map(int, body.get("allowed_mentions", {}).get("users", ())))
        self.on_change(message)
        self._alert(message)
        return message

    def edit(self, message: Json, body: Json) -> None:
        given = {key: body[key] for key in ("content", "components") if body.get(key) is not None}
        message.update(given, flags=message["flags"] | (body.get("flags") or 0))
        self.on_change(message)
        self._alert(message)

    def delete(self, message: Json) -> None:
        del self.messages[int(message["id"])]
        self._channels[int(message["channel_id"])].pop(int(message["id"]), None)
        self._alert(message)

    def history(self, channel_id: int) -> list[Json]:
        """A channel's public messages, oldest first."""
        return list(self._channels[channel_id].values())

    def fail(self, pattern: str, status: int | str, code: int = 0, **options: Any) -> Fault:
        self.network.faults.append(Fault(pattern, status, code, **options))
        return self.network.faults[-1]

    async def dispatch(self, event: str, data: Json) -> None:
        await self.gateway.dispatch(event, data, int(data.get("guild_id", 0)))

    def _alert(self, message: Json) -> None:
        if watcher := self.watchers.get(int(message["channel_id"])):
            watcher.set()
