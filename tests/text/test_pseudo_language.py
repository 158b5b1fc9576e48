"""Whole games in a made-up language that has no letter from a to z show no bare English."""

import re
import string

import pytest

from bot.ui.text import catalogues
from bot.ui.text.labels import LANGUAGES
from bot.ui.text.language import CONTEXT_MARK, Language
from scripts.catalogues import template
from tests.support.messages import buttons
from tests.text.tours import TOURS, sent_texts

CIRCLED = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x24D0, 0x24EA))) * 2)
# Names, what was typed, and what is the same in every language.
NOT_ENGLISH = re.compile(
    r"Alice|Bob|Mia|Codebreaker|Puzzle Club|`[^`]*`|/\w+"
    r"|<t:\d+:R>|\b[A-Z]\b|\b[a-z](?= |$)|banana|cherry|hello|plum|\(https:\S+\)|\|\|.*?\|\||"
    + "|".join(LANGUAGES.values())
)


class Pseudo(Language):
    """Knows only what the template has, so a sentence that was not extracted stays English."""

    def __init__(self):
        def circled(text):
            parts = re.split(r"(\{\w+\})", text)
            return "".join(p if n % 2 else p.translate(CIRCLED) for n, p in enumerate(parts))

        translations = {}
        for message in template():
            forms = message.id if message.pluralizable else (message.id,)
            context = message.context + CONTEXT_MARK if message.context else ""
            translations[context + forms[0]] = tuple(map(circled, forms))
        super().__init__(translations=translations)

    def day(self, day):
        return super().day(day).translate(CIRCLED)

    def listing(self, items):
        return ", ".join(items)


@pytest.fixture(scope="module")
def pseudo():
    return Pseudo()


def bare_english(world):
    texts = sent_texts(world)
    return {text for text in texts if re.search("[A-Za-z]", NOT_ENGLISH.sub("", text))}


@pytest.fixture
def t(pseudo, monkeypatch):
    monkeypatch.setitem(catalogues._loaded, "en", pseudo)
    return pseudo


async def test_the_check_notices_english(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "help")
    assert "Guess" in bare_english(world)


async def test_solo_team_and_daily_games(world, t):
    alice = world.alice
    await world.slash(world.manager, "manage settings", daily_channel=world.channel)
    for options in ({}, {"mode": "clues"}, {"team": True}):
        await world.slash(alice, "play", **options)
        await world.slash(alice, "play", **options)
        await world.slash(alice, "guess", text="1155")
        await world.fill(alice, t("Guess"), guess="5678")
        await world.press(alice, t("Hint"))
        await world.slash(alice, "hint")
        world.skip(30)
        await world.slash(alice, "guess", text="1234")
        await world.press(alice, t("Review"))
    await world.slash(alice, "daily", guess="5678")
    await world.slash(alice, "daily", guess="1234")
    await world.slash(world.bob, "play")
    await world.wait(86400)
    assert bare_english(world) == set()


async def test_duels(world, t):
    alice, bob = world.alice, world.bob
    await world.slash(alice, "challenge", member=bob, rounds=1)
    await world.press(alice, t("Accept"))
    await world.press(bob, t("Accept"))
    for line in ("r2d2", "banana", "9", "again"):
        await world.dm(alice, line)
    await world.press(bob, "Z")
    await world.press(bob, t("Give up"))
    await world.fill(bob, t("Guess"), guess="banana")
    await world.fill(bob, t("Set secret"), secret="cherry", guesses="1")
    await world.press(alice, "E")
    await world.press(bob, t("Rematch"))
    await world.press(alice, t("Decline"))

    await world.slash(alice, "challenge", member=world.me, rounds=1)
    await world.dm(alice, "9051")
    await world.slash(alice, "guess", text="1234")
    await world.press(alice, t("Review"))
    await world.slash(alice, "challenge", member=bob, game="clues")
    await world.wait(900)
    assert bare_english(world) == set()


async def test_everything_around_the_games(world, t):
    alice, manager = world.alice, world.manager
    await world.slash(alice, "play")
    await world.slash(alice, "guess", text="1234")
    first = await world.slash(alice, "help")
    for topic in list(buttons(first.response))[-5:]:
        await world.press(alice, topic, first.response)
    for board in ("solo", "duels", "rating", "daily"):
        await world.slash(alice, "leaderboard", board=board)
    await world.slash(manager, "stats", member=alice)
    await world.slash(manager, "manage settings", blocked_words="cherry")
    await world.slash(manager, "manage end", member=alice)
    await world.press(manager, t("Reset"), (await world.slash(manager, "manage reset")).response)
    await world.slash(alice, "privacy challenges", allow=False)
    await world.slash(alice, "privacy export")
    await world.press(alice, t("Delete"), (await world.slash(alice, "privacy delete")).response)
    assert bare_english(world) == set()


async def test_words_and_races(world, t):
    alice, bob = world.alice, world.bob
    await world.slash(alice, "play", mode="word", team=True)
    await world.press(bob, "A")
    await world.press(alice, t("Give up"), (await world.slash(alice, "resign")).response)
    await world.slash(alice, "challenge", game="dictionary")
    await world.press(bob, t("Accept"))
    for line in ("qzxj", "help", "cherry"):
        await world.dm(alice, line)

    await world.slash(alice, "race", rounds=2, minutes=1)
    await world.press(bob, t("Join"))
    await world.press(alice, t("Start"))
    await world.slash(alice, "resign")
    for _ in range(2):
        await world.slash(alice, "guess", text="1234")
        await world.slash(bob, "guess", text="5678")
        await world.slash(bob, "games")
        await world.wait(60)
        await world.press(bob, t("Play" if _ == 0 else "Review"))
        await world.wait(15)
    await world.slash(alice, "games")
    assert bare_english(world) == set()


@pytest.mark.parametrize("tour", TOURS)
async def test_a_tour_shows_no_english(world, t, tour):
    await tour(world, t)
    assert bare_english(world) == set()
