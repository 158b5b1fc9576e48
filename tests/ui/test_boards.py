"""Every message at its largest fits Discord's limits, and none depends on a hidden secret."""

import gzip
import json
import re
import string
from dataclasses import replace
from datetime import date
from itertools import islice, permutations

import pytest

from bot.delivery.boards import board
from bot.play.coaching import Reviewable
from bot.play.daily import Midnight
from bot.play.runner import Defaults, Person
from bot.play.setting import Receipt, WhichDuel
from bot.play.standings import Page, Scope, Stats
from bot.play.views import GameView
from bot.store.dailies import Finisher
from bot.store.leaderboards import Standing
from bot.store.seats import Seat
from bot.store.servers import Server
from bot.ui import account, coaching, forms, notices, setter, standings
from bot.ui.words import escape
from engine import DigitRules
from engine.advice import Lesson, Level, Review, ReviewedGuess
from engine.calendar import Period, Streak
from engine.duel import Duel, OwnSecret, challenge
from engine.games import Kind, Stop
from engine.puzzles import CodePuzzle, WordPuzzle
from engine.solo import Solo
from engine.standings import Board, Rating, Record, Tally, Total
from engine.terms import DuelGame, Terms
from tests.support.messages import assert_fits, components, text

NAME = "*_~`|>#@[]()<:-\\" * 2
BIG = 2**63 - 1
SECRET = "012345678"
MISSES = ["".join(code) for code in islice(permutations("9876543210", 9), 500)]
WORD = "q" * 30
WRONG_WORDS = [a + b + "z" * 28 for a in "abcd" for b in string.ascii_lowercase]
TODAY = date(2026, 9, 30)


def view(state, **more):
    seats = (Seat(BIG, NAME, True, 1234, -56, 1),) * 2
    kind = state.kind if isinstance(state, Solo) else Kind.DUEL
    return GameView(BIG, kind, BIG, BIG, seats, state.view(), 2e9, **more)


def largest_duels():
    word = WordPuzzle(100, WORD, (*"abcdefghijklmnoprstuvwxyz", *WRONG_WORDS[:75]))
    code = CodePuzzle(DigitRules("clues", 9, 100), SECRET, tuple(MISSES[:100]))
    digits = Terms(DuelGame.CLUES, 25, 100, 9)
    for terms, done in [
        (Terms(rounds=25), word),
        (digits, code),
        (replace(digits, level=Level.HARD), code),
    ]:
        yield challenge(terms)
        for last in ((), done.guesses[:-1], done.guesses):
            duel = Duel(terms, 0, True, (*[done] * 49, replace(done, guesses=last)))
            yield duel
            if last != done.guesses:
                yield duel.stopped(Stop.TIMED_OUT)
        yield Duel(terms, 0, True, (done,) * 48)


@pytest.mark.parametrize("kind", [Kind.SOLO, Kind.TEAM])
@pytest.mark.parametrize("mode", ["score", "clues"])
@pytest.mark.parametrize("used", [499, 500])
async def test_the_largest_solo_board_fits(kind, mode, used):
    puzzle = CodePuzzle(DigitRules(mode, 9), SECRET, tuple(MISSES[:used]))
    game = view(Solo(kind, puzzle, (1,) * used, hinted=True))
    assert_fits(board(game))
    assert re.findall(r"^`(\d+)` ", text(board(game)), re.MULTILINE) == MISSES[used - 25 : used]
    assert len(forms.guess_form(game).children[0].description) <= 100


@pytest.mark.parametrize("duel", list(largest_duels()), ids=lambda d: f"{d.terms.game}-{d.phase}")
async def test_the_largest_duel_fits(duel):
    game = view(duel, dm_failed=True)
    assert_fits(board(game))
    if duel.outcomes:
        assert_fits(notices.result(game))
    elif duel.puzzles:
        assert_fits(notices.call_setter(game, duel.turn))
        name = lambda _: NAME  # noqa: E731
        assert_fits(setter.prompt(game, name))
        assert_fits(setter.receipt(Receipt(game, OwnSecret(WORD, None)), name))
        many = WhichDuel(tuple(replace(game, id=BIG - n) for n in range(30)))
        assert_fits(setter.which_duel(many, BIG, name))


async def test_the_keyboard_has_36_components():
    duel = challenge(Terms()).accept(1).set_secret(0, "banana", "9")
    assert len(list(components(board(view(duel))))) == 36


@pytest.mark.parametrize("lesson", Lesson)
async def test_the_longest_review_fits(lesson):
    puzzle = CodePuzzle(DigitRules("clues", 9), SECRET, tuple(MISSES)).view()
    steps = tuple(ReviewedGuess(g, 3628800, 3628800, 10, SECRET, 99, 99) for g in MISSES[:15])
    post = coaching.review(
        Reviewable(BIG, puzzle, 12, tuple(range(1, 26))), Review(steps, lesson, 15)
    )
    assert_fits(post)
    assert "485 more guesses" in text(post)


@pytest.mark.parametrize("kind", Board)
async def test_the_fullest_leaderboard_fits(kind):
    line = Standing(10**6, BIG, NAME, Total(*[10**9] * 5))
    page = Page(
        kind, Period.MONTH, Scope.CHANNEL, 10**5, 10**6, (line,) * 10, Person(BIG, NAME), line
    )
    assert_fits(standings.leaderboard(page))


async def test_the_fullest_stats_settings_and_midnight_post_fit():
    record = Record(10**6, Streak(), dict.fromkeys(range(1, 501), 1000), Tally(9, 9, 9))
    assert_fits(
        standings.stats(Stats(NAME, record, Rating(duels=1), 9, 9, Streak(), Tally(9, 9, 9)))
    )
    assert_fits(account.settings(Server(1, blocked_words=frozenset(WRONG_WORDS)), Defaults()))
    finishers = tuple(Finisher(NAME, n < 7, min(n + 1, 7)) for n in range(1000))
    assert_fits(notices.midnight_post(Midnight(BIG, TODAY, finishers, 1000)))


def with_code(kind, secret):
    return view(
        Solo(kind, CodePuzzle(DigitRules(), secret)).guess("1567"),
        day=TODAY if kind is Kind.DAILY else None,
    )


def with_word(word, allowance):
    duel = challenge(Terms()).accept(1).set_secret(0, word, allowance)
    return view(duel.guess(1, "a") if allowance else duel)


@pytest.mark.parametrize(
    ("one", "another"),
    [
        *(
            (with_code(kind, "1234"), with_code(kind, "1098"))
            for kind in (Kind.SOLO, Kind.TEAM, Kind.DAILY)
        ),
        (with_word("banana", "9"), with_word("papaya", "9")),
        (with_word("fig", ""), with_word("watermelon", "")),
    ],
)
async def test_games_that_differ_only_in_a_hidden_secret_look_alike(one, another):
    assert one == another
    assert list(components(board(one))) == list(components(board(another)))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<@123>", r"\<\@123\>"),
        ("**a**\n# b", r"\*\*a\*\*\# b"),
        ("https://a.example", r"https\:\/\/a\.example"),
        ("\u202eabc", "abc"),
        ("👩‍🚀 Zoë", "👩‍🚀 Zoë"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert escape(name) == shown


def test_an_export_too_large_to_upload_is_compressed():
    data = {"games": ["1234"] * 1000}
    name, content = account.export_file(data, size_limit=1000)
    assert name.endswith(".gz")
    assert json.loads(gzip.decompress(content)) == data
