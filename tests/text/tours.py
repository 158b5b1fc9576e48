"""Visits to screens that work in any language, for the tests that look for English in them."""

import re
from itertools import permutations, product
from random import Random

from bot.play.chores import membership
from bot.ui.text.labels import LANGUAGES
from engine import score
from tests.support.messages import buttons, text
from tests.support.world import refusal

HOUR = 3600
SHOWN_KEYS = {"content", "label", "title", "description", "placeholder"}


def sent_texts(world):
    """Every text that the bot has sent, in messages, buttons and forms."""
    sent = [call.json for call in world.env.http_requests if "/commands" not in call.path]
    texts = set(_shown(sent))
    assert len(texts) > 5
    return texts


def _shown(payload):
    if isinstance(payload, list):
        for item in payload:
            yield from _shown(item)
    elif isinstance(payload, dict):
        for key, value in payload.items():
            yield from [value] if key in SHOWN_KEYS and isinstance(value, str) else _shown(value)


async def moderation(world, t):
    alice, bob, manager = world.alice, world.bob, world.manager
    await world.slash(alice, "play")
    await world.slash(alice, "race")
    await world.press(bob, t("Join"))
    await world.press(alice, t("Start"))
    await world.slash(manager, "moderate list")
    for member in (world.me, alice, alice):
        await world.slash(manager, "moderate ban", member=member)
    assert t("Banned members") in refusal(await world.slash(manager, "moderate list"))
    await world.slash(alice, "play")
    await world.slash(bob, "challenge", member=alice)
    for _ in range(2):
        await world.slash(manager, "moderate unban", member=alice)


async def blocked_words(world, t):
    async def settings(**options):
        return (await world.slash(world.manager, "manage settings", **options)).response

    await settings(blocked_words="42")
    await settings(block="cherry, 42", unblock="banana")
    await world.slash(world.alice, "challenge", member=world.bob)
    await world.press(world.bob, t("Accept"))
    await world.dm(world.alice, "cherry 9")
    many = ", ".join("zq" + "".join(letters) for letters in product("bcdfg", repeat=3))
    saved = await settings(block=many, free_words=False)
    await world.press(world.manager, t("All blocked words"), saved)
    await world.slash(world.manager, "challenge", game="words")


async def guess_form(world, t):
    alice = world.alice
    await world.slash(alice, "play")
    await world.fill(alice, t("Guess"))
    saved = await world.fill(alice, t("Guess"), notes="7?")
    assert t("Notes saved. No guess was used.") in refusal(saved)
    await world.fill(alice, t("Guess"), guess="12", notes="7")
    await world.fill(alice, t("Guess"), guess="5678", notes="7")
    form = await world.press(alice, t("Guess"))
    await world.fill(alice, t("Guess"), guess="1234")
    await alice.submit_modal(form, {"notes": "8"})


async def progress(world, t):
    alice = world.alice
    for guesses in (["5678", "1234"], ["1234"]):
        await world.slash(alice, "play")
        for guess in guesses:
            await world.slash(alice, "guess", text=guess)
    await world.slash(alice, "daily", guess="1234")
    for options in ({}, {"mode": "score"}, {"mode": "daily"}, {"mode": "word"}):
        await world.slash(alice, "stats", **options)
    forty = ",".join("5" * 40)
    await world.store.write(lambda db: db.execute("UPDATE progress SET results = ?", [forty]))
    trend = text((await world.slash(alice, "stats", mode="score")).response)
    assert t("The {games} before: {results}", games=20, results="") in trend


async def pegs(world, t):
    alice = world.alice
    await world.slash(alice, "play", mode="pegs", digits=5)
    await world.slash(alice, "play", mode="pegs")
    for guess in ("12", "7890", "6655"):
        await world.fill(alice, t("Guess"), guess=guess)
    await world.press(alice, t("Show hint"), (await world.press(alice, t("Hint"))).response)
    await world.press(alice, t("Give up"), (await world.slash(alice, "resign")).response)
    await world.press(alice, t("Review"))
    await world.slash(alice, "challenge", member=world.bob, game="pegs")
    await world.press(world.bob, t("Accept"))
    await world.fill(alice, t("Set secret"), secret="1122")
    await world.slash(world.bob, "guess", text="1122")


async def puzzles(world, t):
    alice = world.alice
    world.bot.runner.random = world.codes = Random(0)
    await world.slash(alice, "leaderboard", board="puzzles")
    board = (await world.slash(alice, "puzzle")).response
    for _ in range(2):
        solved = (await world.fill(alice, t("Guess"), board, guess=_code(board))).response
        board = (await world.press(alice, t.within("puzzle", "Next"), solved)).response
    await world.slash(alice, "hint")
    await world.press(alice, t("Cancel"), (await world.slash(alice, "resign")).response)
    end = (await world.slash(alice, "guess", text=_code(board, fits=False))).response
    page = (await world.press(alice, t("Explain"), end)).response
    while not buttons(page)[t("Next")].get("disabled"):
        page = (await world.press(alice, t("Next"), page)).response
    await world.press(alice, t("Share"), end)
    assert "**Alice**" in world.notices[-1]
    await world.slash(alice, "leaderboard", board="puzzles")
    for command in ("stats", "games"):
        await world.slash(alice, command)
    fresh = (await world.press(world.bob, t("Try a puzzle"))).response
    await world.press(world.bob, t("Give up"), fresh)


def _code(board, fits=True):
    """A code that fits a puzzle's clues, or one that does not."""
    clues = re.findall(r"`(\d+)` \*\*(\d\.\d)\*\*", text(board))
    codes = map("".join, permutations("0123456789", len(clues[0][0])))
    return next(c for c in codes if all(str(score(c, code)) == got for code, got in clues) == fits)


async def welcome(world, t):
    await world.store.write(lambda db: db.execute("UPDATE servers SET welcomed = 0"))
    await world.bot.runner.write(membership.welcome, world.server.id, world.channel.id, t.code)
    await world.tick()
    for member in (world.alice, world.manager):
        await world.press(member, LANGUAGES[t.code])
    for label in ("Duel", "Help"):
        await world.press(world.alice, t(label))


async def reminders(world, t):
    await world.slash(world.alice, "challenge", member=world.bob, game="score", pace="days")
    await world.press(world.bob, t("Accept"))
    reminder = t("Your time runs out {when}.", when="\n").split("\n")[0]
    await world.wait(66 * HOUR)
    assert reminder in world.notices[-1]
    await world.dm(world.alice, "1234")
    await world.dm(world.bob, "1234")
    await world.slash(world.bob, "guess", text="5678")
    await world.wait(66 * HOUR)
    assert reminder in world.notices[-1]
    await world.wait(7 * HOUR)


async def playing_in_a_dm(world, t):
    alice = world.alice
    await alice.user.slash("challenge", member=world.bob)
    await alice.user.slash("challenge", rounds=1, guesses=12)
    for line in ("5678", "123", "1243", "1234", "hello there"):
        await alice.send_dm(line)
        await world.tick()
    await alice.user.slash("play")
    await alice.user.slash("games")


async def tapping_in(world, t):
    alice, bob = world.alice, world.bob
    await world.slash(world.manager, "manage menu")
    for label in ("Clues", "Pegs", "Word"):
        await world.press(alice, t.within("game mode", label))
        await world.press(bob, t("Give up"))
        await world.slash(alice, "resign")
    await world.press(bob, t.within("menu", "Daily"))
    for label in ("Standings", "Race", "Leave", "Start"):
        await world.press(bob, t(label))
    await world.fill(alice, t("Duel"), opponent=[bob])
    await world.press(bob, t("Accept"))
    for line in ("stop", "plum", "hello 2", "one two three four five 6"):
        await world.dm(alice, line)


TOURS = [
    tapping_in,
    moderation,
    blocked_words,
    guess_form,
    progress,
    pegs,
    puzzles,
    welcome,
    reminders,
    playing_in_a_dm,
]
