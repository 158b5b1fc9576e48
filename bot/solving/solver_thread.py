"""The solver's own thread, on which players take turns."""

import asyncio
from collections.abc import Callable, Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from bot.solving.lexicons import Lexicons
from bot.solving.restarting import Restarting
from engine.advice import Hint, Level, Review
from engine.deduction import Puzzle, Step, explain, make
from engine.errors import Refusal
from engine.targets import TargetView

if TYPE_CHECKING:
    from engine.solver.advisers import Adviser

T = TypeVar("T")

MAX_WAITING = 16
"""How many players may be waiting for a hint, a review or an explanation."""


class SolverThread:
    """Does one piece of work at a time, which bounds the solver's share of memory and CPU.

    Each player has at most one piece in the thread's queue. Their next joins the back of the queue
    when that one is done, so a player who asks for much cannot keep the others waiting.

    The solver is imported on the thread when first needed: numpy is large and slow to load.
    It never suggests or plays a word that, as written but in lower case, is in `blocked`.
    """

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="solver")
        self._askers: set[int] = set()
        self._player_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._computer_lock = asyncio.Lock()
        self._closed = False

    async def hint(
        self, user_id: int, target: TargetView, blocked: Container[str] = frozenset()
    ) -> Hint:
        with self._asking(user_id):
            adviser = await self._adviser_maker(target, blocked)
            return await self._in_turn(user_id, lambda: adviser().hint())

    async def review(
        self, user_id: int, target: TargetView, blocked: Container[str] = frozenset()
    ) -> Review:
        with self._asking(user_id):
            adviser = await self._adviser_maker(target, blocked)
            return await self._in_turn(user_id, lambda: adviser().review())

    async def computer_guess(
        self,
        opponent_id: int,
        level: Level,
        target: TargetView,
        random: Random,
        blocked: Container[str] = frozenset(),
    ) -> str:
        """Choose the computer's next guess. The work takes a turn of the player whom it duels."""
        adviser = await self._adviser_maker(target, blocked)
        # All duels together take one place in the queue, so that many cannot hold up a hint.
        async with self._lock_of(opponent_id), self._computer_lock:
            return await self._on_thread(lambda: adviser().guess(level, random))

    async def make_puzzle(self, user_id: int, number: int, random: Random) -> Puzzle:
        return await self._in_turn(user_id, partial(make, number, random))

    async def explain(self, user_id: int, puzzle: Puzzle) -> tuple[Step, ...]:
        with self._asking(user_id):
            return await self._in_turn(user_id, partial(explain, puzzle.clues))

    def close(self) -> None:
        """Refuse all work that has not begun, and end any dictionary's build."""
        self._closed = True
        self._lexicons.close()
        self._thread.shutdown(wait=False)

    @contextmanager
    def _asking(self, user_id: int) -> Iterator[None]:
        """Count a player as waiting for advice. Refuse if they already are, or too many are."""
        if user_id in self._askers:
            raise Refusal("I'm still working on your last hint or review. Wait for it first.")
        if len(self._askers) >= MAX_WAITING:
            raise Refusal("Many players are asking me just now. Try again in a moment.")
        self._askers.add(user_id)
        try:
            yield
        finally:
            self._askers.discard(user_id)

    async def _adviser_maker(
        self, target: TargetView, blocked: Container[str]
    ) -> Callable[[], "Adviser"]:
        """Load the target's dictionary, and return a function for the thread to make its adviser.

        Call this before taking a place in the queue, as a dictionary may take seconds to build.
        """

        def make_adviser() -> "Adviser":
            from engine.solver.advisers import adviser_for

            return adviser_for(target, self._lexicons.loaded, blocked)

        if language := target.rules.language:
            await self._lexicons.load(language)
        return make_adviser

    def _lock_of(self, user_id: int) -> asyncio.Lock:
        """The lock that a player holds while a piece of their work is queued or running."""
        return self._player_locks.setdefault(user_id, asyncio.Lock())

    async def _in_turn(self, user_id: int, work: Callable[[], T]) -> T:
        async with self._lock_of(user_id):
            return await self._on_thread(work)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        def work_unless_closed() -> T:
            self._require_open()
            return work()

        self._require_open()
        return await asyncio.get_running_loop().run_in_executor(self._thread, work_unless_closed)

    def _require_open(self) -> None:
        if self._closed:
            raise Restarting
