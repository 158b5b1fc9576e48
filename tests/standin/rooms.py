"""People who look at a channel and their DMs, and try again when an action seems lost."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

from tests.standin.payloads import COMPONENTS_V2, EPHEMERAL, SERVER_ID, Json
from tests.standin.places import DM_OFFSET, Place
from tests.standin.players import Player, gather_in
from tests.standin.server import Discord, Exchange
from tests.support.messages import buttons

Cue = Callable[[], object]
"""Looks at the screen, and says whether what a player is waiting for is there."""
Action = Callable[[], Awaitable[Json | None]]


class Move(NamedTuple):
    channel_id: int
    turn: int
    text: str
    is_secret: bool = False


@dataclass
class Crowd:
    """What the rooms of a run share. While `playing` is clear, nobody begins an action."""

    discord: Discord
    seed: int = 0
    patience: float = 3.5
    """Seconds until an action seems lost. Discord says so after three."""
    playing: asyncio.Event = field(default_factory=asyncio.Event)
    channels: list[int] = field(default_factory=list)
    private: set[int] = field(default_factory=set)
    """Those of the channels whose game has a private board."""
    smooth: list[Exchange] = field(default_factory=list)
    """Where the bot is not present, the interactions of the steps that worked at the first try."""
    crossing: list[Exchange] = field(default_factory=list)
    """The same for duels that are played at once, in place of `smooth`."""
    made: set[Move] = field(default_factory=set)
    seen: set[Move] = field(default_factory=set)
    """The moves that their players saw taken."""
    repeats: int = 0
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By what was waited for, the seconds until it showed."""
    ids: "count[int]" = field(default_factory=lambda: count(10**6))

    def __post_init__(self) -> None:
        self.playing.set()


class Room:
    """The channel of one game, as its players see it."""

    def __init__(self, crowd: Crowd, server_id: int = SERVER_ID) -> None:
        self.crowd = crowd
        self.id = next(crowd.ids)
        self.random = Random(f"{crowd.seed}/{self.id}")
        self.answer: Json = {}
        """The latest answer to the action under way, if that was a board."""
        self.has_crossing_moves = False
        """Whether two players move at once, so that a board may have to be drawn again."""
        self._discord = crowd.discord
        self._server_id = server_id
        self._changed = self._discord.watchers[self.id] = asyncio.Event()
        crowd.channels.append(self.id)

    @property
    def board(self) -> Json:
        """Of several boards, people use the lowest."""
        return next(filter(is_board, reversed(self._discord.history(self.id))), {})

    def newcomer(self) -> Player:
        user_id = next(self.crowd.ids)
        self._discord.watchers[user_id + DM_OFFSET] = self._changed
        return Player(
            self._discord, user_id, self.id, self._server_id, patience=self.crowd.patience
        )

    def pair(self) -> tuple[Player, Player]:
        return self.newcomer(), self.newcomer()

    async def look(self, player: Player) -> Json:
        """Find out where the game stands."""
        return await player.slash("board")

    def offers(self, label: str) -> bool:
        button = buttons(self.board).get(label)
        return button is not None and not button.get("disabled")

    def calls(self, player: Player, after: int) -> list[Json]:
        """The plain messages that mention a player, from the id `after` on."""
        newer = (m for m in self._discord.history(self.id) if int(m["id"]) > after)
        return [m for m in newer if f"<@{player.id}>" in m["content"]]

    async def press(self, player: Player, label: str, *values: str) -> Json:
        """Press a button if the board has or soon gets it. Fill as many fields as its form has."""
        if not await self.see(lambda: self.offers(label), self.crowd.patience):
            raise TimeoutError
        board = self.board
        answer = await player.press(board, label)
        if "title" not in answer:
            return answer
        return await player.submit(board, answer, *values[: len(answer["components"])])

    async def see(self, cue: Cue, seconds: float | None = None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not cue():
                    self._changed.clear()
                    await self._changed.wait()
        return bool(cue())

    async def insist(self, name: str, player: Player, action: Action, cue: Cue) -> None:
        """Act until the cue shows, now and then with a look at where things stand."""
        await self.crowd.playing.wait()
        self.answer, began = {}, time.perf_counter()
        while not await self._shows(action, cue):
            self.crowd.repeats += 1
            await self.crowd.playing.wait()
            if self.random.random() < 1 / 3 and await self._shows(partial(self.look, player), cue):
                break
            await self.crowd.playing.wait()
            if cue():
                break
        self.crowd.waits[name].append(time.perf_counter() - began)

    async def _shows(self, action: Action, cue: Cue) -> bool:
        try:
            answer = await action()
        except TimeoutError:
            return bool(cue())
        if answer and is_board(answer):
            self.answer = answer
        return await self.see(cue, self.crowd.patience)


class PrivateRoom(Room):
    """A channel in which one player has a private board."""

    def __init__(self, crowd: Crowd, server_id: int = SERVER_ID) -> None:
        super().__init__(crowd, server_id)
        self._player = super().newcomer()
        crowd.private.add(self.id)

    @property
    def board(self) -> Json:
        seen = (m for each in self._player.exchanges for m in (each.original, *each.follow_ups))
        cards = (m for m in seen if m and m["flags"] & COMPONENTS_V2)
        return max(cards, key=lambda message: int(message["id"]), default={})

    def newcomer(self) -> Player:
        return self._player


class RoomWithoutBot(Room):
    """A DM between two friends, a group DM or another server. Only its first player has the app."""

    def __init__(self, crowd: Crowd, people: int = 2, server_id: int = 0) -> None:
        super().__init__(crowd, server_id)
        user_ids = list(islice(crowd.ids, people))
        place = Place.dm(self.id, *user_ids)
        if server_id:
            place = Place.server(server_id, self.id, *user_ids)
        self._players = gather_in(crowd.discord, place, crowd.patience)

    def pair(self) -> tuple[Player, Player]:
        return self._players[0], self._players[1]

    async def look(self, player: Player) -> Json:
        if player.has_command("board"):
            return await super().look(player)
        for label in ("Guess", "Set secret"):
            if self.offers(label):
                return await player.press(self.board, label)
        return {}

    async def insist(self, name: str, player: Player, action: Action, cue: Cue) -> None:
        tries, before = 0, len(player.exchanges)

        def counted() -> Awaitable[Json | None]:
            nonlocal tries
            tries += 1
            return action()

        await super().insist(name, player, counted, cue)
        made = player.exchanges[before:]
        if tries == 1 and all(each.answered_at for each in made):
            (self.crowd.crossing if self.has_crossing_moves else self.crowd.smooth).extend(made)


def is_board(message: Json) -> bool:
    return bool(message.get("flags", 0) & (COMPONENTS_V2 | EPHEMERAL) == COMPONENTS_V2)
