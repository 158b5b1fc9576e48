"""Whole games, in which each step waits until its player can see that the last one was taken."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from random import Random
from string import ascii_lowercase, digits

from engine.words.rude import refused_parts
from tests.standin.places import DM_OFFSET
from tests.standin.players import Player
from tests.standin.rooms import Cue, Move, Room
from tests.support.messages import buttons, text

CODES = ["".join(code) for code in permutations(digits, 4)]
DAILY_GUESSES = 7


async def briefly(random: Random) -> None:
    await asyncio.sleep(random.uniform(0, 0.3))


@dataclass(frozen=True)
class Style:
    """How a game is played. `think` comes before each guess, and the shares are from 0 to 1."""

    guesses: int = 6
    rounds: int = 3
    think: Callable[[Random], Awaitable[object]] = briefly
    typed: float = 0.3
    """The share of guesses that are made with `/guess`."""
    with_codes: float = 0.3
    """The share of duels that are played with digits."""
    closed_dms: float = 0.0
    """The share of duels whose challenger takes no DMs."""
    by_turns: Callable[[Room], object] | None = None
    """Makes a room's challenge one from before codes were broken at once."""
    solver: Callable[[Random, str], list[str]] | None = None
    """Gives the guesses at a code, for players who try to win. They also think before setting."""


async def play_solo(room: Room, style: Style) -> None:
    player = room.newcomer()
    private = {"private": True} if room.id in room.crowd.private else {}
    start = partial(player.slash, "play", guesses=style.guesses, **private)
    await room.insist("start", player, start, lambda: room.board)
    for code in room.random.sample(CODES, style.guesses):
        await _guess(room, style, player, Move(room.id, 0, code), partial(_lists, room, code))
        if re.search("Game over|You win!", text(room.board)):
            return


async def play_daily(room: Room, style: Style) -> None:
    """Its board is private, so the player goes by the answers. None of them may be lost."""
    player = room.newcomer()
    board = await player.slash("daily")
    for code in room.random.sample(CODES, DAILY_GUESSES):
        await style.think(room.random)
        if room.random.random() < style.typed:
            board = await player.slash("daily", guess=code)
        else:
            board = await player.fill(board, "Guess", code)
        if "Guess" not in buttons(board):
            return


class Duel:
    """The challenger waits for each call and DM. Half of the challenged go by the board alone."""

    def __init__(self, room: Room, style: Style, with_codes: bool) -> None:
        self._room, self._style, self._random = room, style, room.random
        self._discord = room.crowd.discord
        self._players = room.pair()
        self._has_bot = self._discord.has_bot(room.id)
        """Without it there are no calls and no DMs, and both players go by the board."""
        self._eager = self._players[1] if self._random.random() < 0.5 else None
        self._no_dms = self._players[0] if self._random.random() < style.closed_dms else None
        self._with_codes = with_codes
        self._codes = self._random.sample(CODES, 2 * style.rounds * (style.guesses + 1))
        self._step_began = 0
        """An id, which tells the calls and DMs about this step from older ones."""

    async def play(self) -> None:
        if self._no_dms:
            self._discord.fail(f"POST /channels/{self._no_dms.id + DM_OFFSET}/", 403, 50007)
        await self._agree()
        accepted_at = time.perf_counter()
        await self._play_rounds()
        self._room.crowd.waits["duel"].append(time.perf_counter() - accepted_at)

    async def _play_rounds(self) -> None:
        for turn in range(2 * self._style.rounds):
            setter, breaker = self._players[turn % 2], self._players[1 - turn % 2]
            secret, guesses = self._plan(turn)
            await self._set(setter, breaker, Move(self._room.id, turn, secret, is_secret=True))
            await self._break(breaker, turn, len(secret), guesses)

    def _plan(self, turn: int) -> tuple[str, list[str]]:
        """A secret, and guesses that use up the allowance. Only the last may break it."""
        allowed, random = self._style.guesses, self._random
        if self._style.solver:
            return (secret := self._codes.pop()), self._style.solver(random, secret)
        if self._with_codes:
            secret, *guesses = (self._codes.pop() for _ in range(allowed + 1))
        else:  # its length tells one turn's board from the next one's
            drawn = iter(lambda: "".join(random.sample(ascii_lowercase, 4 + turn % 8)), None)
            secret = next(word for word in drawn if not refused_parts(word, "en"))
            guesses = random.sample(ascii_lowercase.replace(secret[0], ""), allowed)
        return secret, [*guesses[:-1], random.choice([guesses[-1], secret])]

    async def _agree(self) -> None:
        room, (challenger, challenged) = self._room, self._players
        options: dict[str, object] = {"member": challenged.id, "rounds": self._style.rounds}
        if self._with_codes:
            options |= {"game": "score", "guesses": self._style.guesses}
        challenge = partial(challenger.slash, "challenge", **options)
        await room.insist("start", challenger, challenge, partial(room.offers, "Accept"))
        await self._be_told(challenged, self._is_called)
        if self._style.by_turns:
            self._style.by_turns(room)
        self._step_began = self._discord.new_id()
        accept = partial(room.press, challenged, "Accept")
        await room.insist("tap", challenged, accept, partial(room.offers, "Set secret"))

    async def _set(self, setter: Player, breaker: Player, move: Move) -> None:
        room = self._room
        fields = [move.text] if self._with_codes else [move.text, str(self._style.guesses)]

        def is_set() -> bool:  # an older board may have Guess too
            is_news = "Guess" in buttons(room.answer) or self._is_called(breaker)
            return is_news and room.offers("Guess")

        async def by_dm() -> None:
            await setter.dm(" ".join(fields))
            await room.see(is_set, 2 * room.crowd.patience)

        await self._be_told(setter, self._is_asked)
        if self._style.solver:
            await self._style.think(self._random)
        by_form = partial(room.press, setter, "Set secret", *fields)
        in_dm = self._has_bot and setter is not self._no_dms and self._random.random() < 0.5
        self._step_began = self._discord.new_id()
        room.crowd.made.add(move)
        await room.insist("DM" if in_dm else "form", setter, by_dm if in_dm else by_form, is_set)
        room.crowd.seen.add(move)
        await self._be_told(breaker, self._is_called)

    async def _break(self, breaker: Player, turn: int, length: int, guesses: list[str]) -> None:
        room = self._room

        def is_over() -> bool:
            is_news = "Set secret" in buttons(room.answer) or self._is_asked(breaker)
            return room.offers("Rematch") or (is_news and room.offers("Set secret"))

        for guess in guesses:
            cue: Cue = partial(_has_used, room, guess, length)
            if guess == guesses[-1]:
                cue = is_over
            elif self._with_codes:
                cue = partial(_lists, room, guess)
            self._step_began = self._discord.new_id()
            await _guess(room, self._style, breaker, Move(room.id, turn, guess), cue)

    async def _be_told(self, player: Player, is_told: Callable[[Player], bool]) -> None:
        if player is not self._eager:
            await self._room.see(partial(is_told, player))

    def _is_called(self, player: Player) -> bool:
        calls = self._room.calls(player, self._step_began)
        return not self._has_bot or any("Set secret" not in buttons(call) for call in calls)

    def _is_asked(self, player: Player) -> bool:
        dms = [dm for dm in player.dms if int(dm["id"]) > self._step_began]
        calls = self._room.calls(player, self._step_began)
        return not self._has_bot or any("Set secret" in buttons(each) for each in dms + calls)


class DuelAtOnce(Duel):
    """A duel of codes. Neither player waits for the other, except for a round to open."""

    async def _play_rounds(self) -> None:
        for number in range(1, self._style.rounds + 1):
            plans = [self._plan(seat) for seat in (0, 1)]
            sides = (
                self._side(number, seat, plans[seat][0], plans[1 - seat][1]) for seat in (0, 1)
            )
            await asyncio.gather(*sides)

    async def _side(self, number: int, seat: int, secret: str, guesses: list[str]) -> None:
        room, player, crowd = self._room, self._players[seat], self._room.crowd
        has_set = f"**player{player.id}** has set"

        def is_in_round() -> bool:
            return self._style.rounds == 1 or f"Round {number} of" in text(room.board)

        def is_open() -> bool:
            return is_in_round() and room.offers("Guess")

        def is_set() -> bool:
            return is_open() or (is_in_round() and has_set in text(room.board))

        async def by_dm() -> None:
            await player.dm(secret)
            await room.see(is_set, 2 * crowd.patience)

        await self._be_told(player, partial(self._is_asked_in, number))
        await room.see(is_in_round)
        if self._style.solver:
            await self._style.think(self._random)
        in_dm = self._has_bot and player is not self._no_dms and self._random.random() < 0.5
        action = by_dm if in_dm else partial(room.press, player, "Set secret", secret)
        crowd.made.add(move := Move(room.id, 2 * number - 2 + seat, secret, is_secret=True))
        await room.insist("code by DM" if in_dm else "form", player, action, is_set)
        crowd.seen.add(move)
        if not is_open():  # so this player set first
            await self._be_told(player, lambda player: self._is_called(player) and is_open())
        await room.see(is_open)
        for guess in guesses:
            move = Move(room.id, 2 * number - 1 - seat, guess)
            await _guess(room, self._style, player, move, partial(_lists, room, guess))
            crowd.waits["submit"].append(time.perf_counter() - player.exchanges[-1].sent_at)

    def _is_asked_in(self, number: int, player: Player) -> bool:
        prompts = [dm for dm in player.dms if f"round {number}." in dm["content"]]
        calls = self._room.calls(player, 0)
        return not self._has_bot or any("Set secret" in buttons(each) for each in prompts + calls)


async def play_duel(room: Room, style: Style) -> None:
    with_codes = room.random.random() < style.with_codes
    room.has_crossing_moves = with_codes and not style.by_turns
    await (DuelAtOnce if room.has_crossing_moves else Duel)(room, style, with_codes).play()


async def _guess(room: Room, style: Style, player: Player, move: Move, cue: Cue) -> None:
    await style.think(room.random)
    room.crowd.made.add(move)
    if room.random.random() < style.typed and player.has_command("guess"):
        await room.insist("/guess", player, partial(player.slash, "guess", text=move.text), cue)
    elif len(move.text) == 1:
        await room.insist("tap", player, partial(room.press, player, move.text.upper()), cue)
    else:
        await room.insist("form", player, partial(room.press, player, "Guess", move.text), cue)
    room.crowd.seen.add(move)


def _lists(room: Room, code: str) -> bool:
    return bool(re.search(rf"`{code}`\s\*\*\d", text(room.board)))


def _has_used(room: Room, letter: str, length: int) -> bool:
    key = buttons(room.board).get(letter.upper(), {})
    pattern = rf"`[a-z_]( [a-z_]){{{length - 1}}}`"
    return bool(key.get("disabled") and re.search(pattern, text(room.board)))
