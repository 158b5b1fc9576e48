"""Running a use case in a transaction (`Runner`), and what it is given (`Tx`, `Actor`)."""

from asyncio import Future
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random, SystemRandom
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.play.limits import RateLimit, public_posts
from bot.solving.dictionary_files import folder_beside
from bot.solving.lexicons import Lexicons, NotLoaded
from bot.store import outbox, servers
from bot.store.connection import Store
from bot.store.dailies import Finisher
from bot.store.destination import Destination
from bot.store.games import Game, GameCache
from bot.store.jobs import Job, Lane, Redraw, lane_of
from bot.store.leaderboards import Standing
from engine.codes.digits import DEFAULT_DIGITS
from engine.phrases import ENGLISH
from engine.targets.context import NO_CONTEXT, Context
from engine.targets.modes import GameDefaults
from engine.words.screen import WordsOf

P = ParamSpec("P")
T = TypeVar("T")
Named = TypeVar("Named", Finisher, Standing)


@dataclass(frozen=True, slots=True)
class HostDefaults:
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
    """The user who gave a command or pressed a button, and the place where they did."""

    server_id: int
    channel_id: int
    manager: bool = False
    language: str = ENGLISH
    server_language: str = ENGLISH
    """The language that Discord has for the server, which a manager may have overridden."""
    bot_is_member: bool = True
    """False on a server that added the app without its bot user."""
    moderator: bool = False
    """Whether the user has the Timeout Members permission."""
    by_interaction: bool = False
    """True where the bot is absent, and the app works only through a user's own install."""
    may_send: bool = True
    """Whether the user may post in the channel. Discord lets even a muted user press buttons."""
    may_use_commands: bool = True
    bot_may_send: bool = True
    """False if the bot is a member of the server, and may not view the channel or post in it."""
    parent_ids: tuple[int, ...] = ()
    """What the channel lies in: a thread's channel or forum, and a category."""

    @property
    def destination(self) -> Destination:
        return Destination(self.server_id, self.channel_id, self.by_interaction)

    @property
    def is_permitted(self) -> bool:
        """Whether the channel's permissions allow a public game. See `bot.play.places`."""
        return self.may_send and self.may_use_commands and self.bot_may_send


@dataclass(slots=True)
class Tx:
    """All that a use case may touch."""

    db: Connection
    now: float
    defaults: HostDefaults
    random: Random
    lexicon: WordsOf = NO_CONTEXT.lexicon
    cache: GameCache = field(default_factory=GameCache)
    lanes: list[Lane] = field(default_factory=list)
    """The outbox lanes in which this use case has queued a job that is due at once."""
    post_limit: RateLimit = field(default_factory=public_posts)
    has_counted_post: bool = False
    """Whether this use case's public message has been counted toward its player's limit."""
    has_moved: bool = False
    """Whether this use case has made a guess, or taken a game to its next step."""
    to_redraw: set[int] = field(default_factory=set)
    """The games whose boards are out of date, and which nothing else is about to draw."""

    def run(
        self, use_case: Callable[Concatenate["Tx", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case, and queue a redraw of each board that it has left out of date."""
        result = use_case(self, *args, **kwargs)
        while self.to_redraw:
            self.queue(Redraw(self.to_redraw.pop()))
        return result

    def context(self, game: Game, target_key: str = "") -> Context:
        """What the engine needs for a move in this game."""
        time_left, language = game.clock.deadline + game.clock.cut - self.now, game.server_language
        blocked = game.blocked_words
        banned = frozenset(number for number, seat in enumerate(game.seats) if seat.banned)
        return Context(
            self.now, self.random, blocked, self.lexicon, time_left, target_key, language, banned
        )

    def context_on(self, server_id: int) -> Context:
        """What the engine needs to begin a game on this server."""
        server = servers.load(self.db, server_id)
        blocked = server.blocked_words
        return Context(self.now, self.random, blocked, self.lexicon, language=server.speaks)

    def shown_name(self, server_id: int, person: Person) -> str:
        """The person's name with any word masked that this server does not allow."""
        return self.context_on(server_id).screen().name(person.name)

    def with_shown_names(self, server_id: int, lines: Iterable[Named]) -> tuple[Named, ...]:
        """Copy the lines of a ranking, masking the names that this server does not allow."""
        screen = self.context_on(server_id).screen()
        return tuple(replace(line, name=screen.name(line.name)) for line in lines)

    def ensure_server(self, actor: Actor) -> None:
        member, language = actor.bot_is_member, actor.server_language
        servers.ensure(self.db, actor.server_id, member=member, language=language)

    def today(self, server_id: int) -> date:
        return servers.load(self.db, server_id).calendar.today(self.now)

    def shared_language(self, actor: Actor) -> str:
        """The language of what everybody in the actor's channel sees."""
        if not actor.destination.in_server:
            return actor.language
        return servers.load(self.db, actor.server_id).language or actor.server_language

    def game_defaults(self, actor: Actor) -> GameDefaults:
        """The defaults for a game: the server's choices, or the host's where it made none."""
        server = servers.load(self.db, actor.server_id)
        guesses = self.defaults.guesses if server.guesses is None else server.guesses
        digits = server.digits or self.defaults.digits
        return GameDefaults(digits, guesses, self.shared_language(actor), server.free_words)

    def queue(self, job: Job, *, delay: float = 0.0) -> None:
        outbox.add(self.db, job, self.now + delay if delay else 0.0)
        if not delay:
            self.lanes.append(lane_of(job))


class Runner:
    """Runs use cases on the store. It calls `on_queued` with each job's lane after the commit."""

    def __init__(self, store: Store, clock: Callable[[], float], defaults: HostDefaults) -> None:
        self.store = store
        self.clock = clock
        self.random: Random = SystemRandom()
        self.on_queued: Callable[[Lane], object] = lambda lane: None
        self.lexicons = Lexicons(folder_beside(store.path))
        self._defaults = defaults
        self._cache = GameCache()
        self._post_limit = public_posts()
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
        """Queue a write now, without waiting for it. The timer starts any jobs that it adds."""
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
        """Run a use case that reads for seconds, without holding up other reads."""
        return await self.store.read_at_length(self._work([], use_case, *args, **kwargs))

    def _work(
        self,
        lanes: list[Lane],
        use_case: Callable[Concatenate[Tx, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Callable[[Connection], T]:
        now = self.clock()
        shared = self._defaults, self.random, self.lexicons.loaded, self._cache
        limit = self._post_limit
        return lambda db: Tx(db, now, *shared, lanes, limit).run(use_case, *args, **kwargs)
