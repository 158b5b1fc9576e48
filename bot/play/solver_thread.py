"""The solver's own thread, with a short queue before it."""

import asyncio
from collections.abc import Callable, Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from bot.play.lexicons import Lexicons
from bot.play.restarting import Restarting
from engine.advice import Hint, Level, Review
from engine.deduction import Puzzle, Step, explain, make
from engine.errors import Refusal
from engine.targets import TargetView

if TYPE_CHECKING:
    from engine.solver.advisers import Adviser

T = TypeVar("T")

MAX_WAITING = 16


class SolverThread:
    """Works on one public view at a time, which bounds the solver's share of memory and CPU.

    The solver is imported on that thread when first needed: numpy is large and slow to load.
    `blocked` words are never put forward. It is asked about a word as written, in lower case.
    """

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="solver")
        self._askers: set[int] = set()
        self._computers_turn = asyncio.Lock()
        self._closed = False

    async def hint(
        self, user_id: int, target: TargetView, blocked: Container[str] = frozenset()
    ) -> Hint:
        with self._asking(user_id):
            return await self._run(target, blocked, lambda adviser: adviser.hint())

    async def review(
        self, user_id: int, target: TargetView, blocked: Container[str] = frozenset()
    ) -> Review:
        with self._asking(user_id):
            return await self._run(target, blocked, lambda adviser: adviser.review())

    async def computer_guess(
        self,
        level: Level,
        target: TargetView,
        random: Random,
        blocked: Container[str] = frozenset(),
    ) -> str:
        async with self._computers_turn:  # all duels together take one place in the queue
            return await self._run(target, blocked, lambda adviser: adviser.guess(level, random))

    async def make_puzzle(self, number: int, random: Random) -> Puzzle:
        return await self._on_thread(partial(make, number, random))

    async def explain(self, user_id: int, puzzle: Puzzle) -> tuple[Step, ...]:
        with self._asking(user_id):
            return await self._on_thread(partial(explain, puzzle.clues))

    def close(self) -> None:
        """Turn away whatever has not begun."""
        self._closed = True
        self._lexicons.close()
        self._thread.shutdown(wait=False)

    @contextmanager
    def _asking(self, user_id: int) -> Iterator[None]:
        if user_id in self._askers:
            raise Refusal("I'm still working on your last hint or review. Wait for it first.")
        if len(self._askers) >= MAX_WAITING:
            raise Refusal("Many players are asking me just now. Try again in a moment.")
        self._askers.add(user_id)
        try:
            yield
        finally:
            self._askers.discard(user_id)

    async def _run(
        self, target: TargetView, blocked: Container[str], ask: Callable[["Adviser"], T]
    ) -> T:
        def think() -> T:
            from engine.solver.advisers import adviser_for

            self._require_open()
            return ask(adviser_for(target, self._lexicons.loaded, blocked))

        if language := target.rules.language:
            await self._lexicons.load(language)
        return await self._on_thread(think)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        self._require_open()
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _require_open(self) -> None:
        if self._closed:
            raise Restarting
