"""What a long list of blocked words adds to a guess in a word game."""

import asyncio
from itertools import count
from statistics import median

from benchmarks.measure import report, scratch_bot, seconds
from tests.standin.payloads import EPHEMERAL
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.made_up import made_up_words

ROUNDS, PLAYERS = 15, 10
# Letters and wrong words in turn: each word is checked when it is guessed, and again when shown.
GUESSES = ["q", "window", "z", "tables", "x", "ihateu", "j", "walked", "v", "garden", "k", "orange"]

_user_ids = count(2)


async def play(bot: BotProcess) -> float:
    """Seconds for one player's guesses, by button and form."""
    player = Player(bot.discord, next(_user_ids))
    board = await player.slash("play", mode="word", guesses=0)
    bot.sql("UPDATE puzzles SET secret = 'banana' WHERE game_id = (SELECT max(id) FROM games)")

    async def guess_all() -> None:
        for guess in GUESSES:
            answer = await player.fill(board, "Guess", guess)
            assert not answer["flags"] & EPHEMERAL, "a guess was refused"

    return await seconds(guess_all())


async def main() -> bool:
    words = made_up_words(1000)
    wildcards = [("*{}", "{}*", "*{}*")[n % 3].format(word) for n, word in enumerate(words[500:])]
    async with scratch_bot() as plain, scratch_bot() as blocking:
        await asyncio.gather(plain.start(), blocking.start())
        for entries in (words[:500], wildcards):
            manager = Player(blocking.discord, 1, manager=True)
            saved = await manager.slash("manage settings", block=",".join(entries))
        assert "1,000 words" in saved["content"]
        await asyncio.gather(play(plain), play(blocking))  # loads the dictionary
        ratios = []
        for _ in range(ROUNDS):
            pairs = [(await play(blocking), await play(plain)) for _ in range(PLAYERS)]
            ratios.append(sum(one for one, _ in pairs) / sum(other for _, other in pairs))
    ratio = median(ratios)
    result = f"{ratio:.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"
    measure = "A guess with 1,000 blocked entries, half of them wildcards, beside one with none"
    return report("Blocked words", (measure, result, "at most 1.2×", ratio <= 1.2))
