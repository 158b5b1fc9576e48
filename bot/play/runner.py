"""Running use cases."""

from asyncio import Future
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from random import Random, SystemRandom
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.play.dictionary_files import folder_beside
from bot.play.lexicons import Lexicons, NotLoaded
from bot.play.limits import RateLimit, public_posts
from bot.store import outbox, servers
from bot.store.connection import Store
from bot.store.games import NO_CACHE, Game, GameCache
from bot.store.outbox import Job, Lane
from engine.context import NO_CONTEXT, Context
from engine.digits import DEFAULT_DIGITS
from engine.phrases import ENGLISH
from engine.screen import WordsOf

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Defaults:
    """The host's choices for servers that made none. `guesses=None` means par."""

    digits: int = DEFAULT_DIGITS
    guesses: int | None = None


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user, under the name they have on the server."""

    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Actor(Person):
    """Whoever is acting, and where."""

    server_id: int
    channel_id: int
    manager: bool = False
    language: str = ENGLISH
    server_language: str = ENGLISH
    """The one that Discord has for the server, which a manager may have overridden."""
    bot_is_member: bool = True
    """False on a server that added the app without its bot user."""
    moderator: bool = False
    """Whether they have the Timeout Members permission."""


@dataclass(slots=True)
class Tx:
    """All that a use case may touch."""

    db: Connection
    now: float
    defaults: Defaults
    random: Random
    lexicon: WordsOf = NO_CONTEXT.lexicon
    cache: GameCache = NO_CACHE
    lanes: list[Lane] = field(default_factory=list)
    """Those that were given a job to do at once."""
    starts: RateLimit = field(default_factory=public_posts)

    def context(self, game: Game, mark: str = "") -> Context:
        """What the engine needs for a move in this game."""
        time_left, language = game.clock.deadline - self.now, game.server_language
        blocked = game.blocked_words
        return Context(self.now, self.random, blocked, self.lexicon, time_left, mark, language)

    def context_on(self, server_id: int) -> Context:
        """What the engine needs to begin a game on this server."""
        server = servers.load(self.db, server_id)
        blocked = server.blocked_words
        return Context(self.now, self.random, blocked, self.lexicon, language=server.speaks)

    def shown_name(self, server_id: int, person: Person) -> str:
        """The person's name with any word masked that this server does not allow."""
        return self.context_on(server_id).screen().name(person.name)

    def ensure_server(self, actor: Actor) -> None:
        member, language = actor.bot_is_member, actor.server_language
        servers.ensure(self.db, actor.server_id, member=member, language=language)

    def today(self, server_id: int) -> date:
        return servers.load(self.db, server_id).calendar.today(self.now)

    def shared_language(self, actor: Actor) -> str:
        """That of what everybody in the actor's channel sees."""
        if actor.server_id == servers.NO_SERVER:
            return actor.language
        return servers.load(self.db, actor.server_id).language or actor.server_language

    def queue(self, job: Job, *, user_id: int = 0, delay: float = 0.0) -> None:
        """Add a job to the outbox. `user_id` is who a DM is for."""
        lane = job.lane(user_id)
        outbox.add(self.db, lane, job, self.now + delay if delay else 0.0)
        if not delay:
            self.lanes.append(lane)


class Runner:
    """Runs use cases on the store. `on_queued` hears of jobs once they are committed."""

    def __init__(self, store: Store, clock: Callable[[], float], defaults: Defaults) -> None:
        self.store = store
        self.clock = clock
        self.random: Random = SystemRandom()
        self.on_queued: Callable[[Lane], object] = lambda lane: None
        self.lexicons = Lexicons(folder_beside(store.path))
        self._defaults = defaults
        self._cache = GameCache()
        self._starts = public_posts()
        store.on_outside_write = self._cache.clear

    async def write(
        self, use_case: Callable[Concatenate[Tx, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case after all earlier ones. If it raises, it has changed nothing."""
        lanes: list[Lane] = []
        try:
            result = await self.store.write(self._work(lanes, use_case, *args, **kwargs))
        except NotLoaded as needed:
            await self.lexicons.load(needed.language)
            return await self.write(use_case, *args, **kwargs)
        for lane in lanes:
            self.on_queued(lane)
        return result

    def write_soon(
        self, use_case: Callable[Concatenate[Tx, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """`write`, which takes its place in line now. The timer starts any jobs that it queues."""
        return self.store.write(self._work([], use_case, *args, **kwargs))

    async def read(
        self, use_case: Callable[Concatenate[Tx, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case that only reads, without waiting for any that write."""
        try:
            return await self.store.read(self._work([], use_case, *args, **kwargs))
        except NotLoaded as needed:
            await self.lexicons.load(needed.language)
            return await self.read(use_case, *args, **kwargs)

    async def read_at_length(
        self, use_case: Callable[Concatenate[Tx, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`read`, for a use case that may take seconds."""
        return await self.store.read_at_length(self._work([], use_case, *args, **kwargs))

    def _work(
        self,
        lanes: list[Lane],
        use_case: Callable[Concatenate[Tx, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Callable[[Connection], T]:
        now = self.clock()
        return lambda db: use_case(
            Tx(
                db,
                now,
                self._defaults,
                self.random,
                self.lexicons.loaded,
                self._cache,
                lanes,
                self._starts,
            ),
            *args,
            **kwargs,
        )
