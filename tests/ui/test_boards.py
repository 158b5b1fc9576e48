"""Every message at its largest fits Discord's limits, and none depends on a hidden secret."""

import gzip
import json
import re
import string
from dataclasses import replace
from datetime import date
from itertools import islice, permutations
from random import Random

import pytest

from bot.play.games.coaching import Reviewable
from bot.play.games.daily_posts import DailyResult, DailyResults, Midnight
from bot.play.games.dms import Choice, NotTaken, WhichMeaning
from bot.play.games.secrets import Receipt
from bot.play.people.manage import Saved
from bot.play.people.my_games import Listed
from bot.play.people.standings import ModeStats, Page, Scope, Stats
from bot.play.runner import HostDefaults, Person
from bot.play.views import DailyView, GameView, TurnNotice
from bot.store.dailies import Finisher
from bot.store.destination import Destination
from bot.store.leaderboards import Standing
from bot.store.seats import Seat
from bot.store.servers import Server
from bot.ui import ids
from bot.ui.boards import pings, targets
from bot.ui.boards.any_game import board
from bot.ui.boards.puzzle import explanation
from bot.ui.boards.race import racers_page
from bot.ui.pages import (
    coaching,
    daily,
    dms,
    forms,
    manage,
    my_games,
    privacy,
    secrets,
    standings,
    stats,
)
from bot.ui.text.catalogues import language
from bot.ui.text.names import escape
from engine.advice import Lesson, Level, Review, ReviewedGuess
from engine.codes.digits import Mode
from engine.days.calendar import Period, Streak
from engine.deduction import explain, make
from engine.errors import Refusal
from engine.games.duel import Duel, OwnSecret, challenge
from engine.games.duel_terms import Terms
from engine.games.puzzle_streak import PuzzleStreak
from engine.games.race import Race
from engine.games.race_rounds import Round, Run
from engine.games.solo import Solo
from engine.games.typed import Wanted
from engine.kinds import Holder, Kind, Outcome, Phase, Result, Stop
from engine.records.progress import Progress, Track
from engine.records.standings import Leaderboard, Rating, Record, Tally, Total
from engine.targets.code import CodeRules, CodeTarget
from engine.targets.word import WordRules, WordTarget
from engine.words.blocklist import Blocklist
from engine.words.lists import LANGUAGES
from tests.support.messages import (
    assert_fits,
    assert_form_fits,
    buttons,
    components,
    form_text,
    pieces,
    text,
)

NAME = "*_~`|>#@[]()<:-\\" * 2
BIG = 2**63 - 1
SECRET = "012345678"
MISSES = ["".join(code) for code in islice(permutations("9876543210", 9), 500)]
WORD = "q" * 30
WRONG_WORDS = [a + b + "z" * 28 for a in "abcd" for b in string.ascii_lowercase]
TODAY = date(2026, 9, 30)


@pytest.fixture(params=LANGUAGES)
def t(request):
    return language(request.param)


def view(state, **more):
    seats = (Seat(Holder.PERSON, BIG, NAME, True, 1234, -56, 1),) * 2
    return GameView(BIG, state.kind, Destination(BIG, BIG), seats, state.view(), 2e9, **more)


def largest_duels():
    word = WordTarget(WordRules(100), WORD, (*"abcdefghijklmnoprstuvwxyz", *WRONG_WORDS[:75]))
    code = CodeTarget(CodeRules("clues", 9, 100), SECRET, tuple(MISSES[:100]))
    digits = Terms(code.rules, 25)
    for terms, done in [
        (Terms(rounds=25), word),
        (digits, code),
        (replace(digits, level=Level.HARD), code),
        (replace(digits, at_once=True), code),
        (replace(digits, at_once=True, level=Level.HARD), code),
    ]:
        yield challenge(terms)
        for last in ((), done.guesses[:-1], done.guesses):
            duel = Duel(terms, 0, True, (*[done] * 49, replace(done, guesses=last)), finished=(48,))
            yield duel
            if last != done.guesses:
                yield duel.stopped(Stop.TIMED_OUT)
        yield Duel(terms, 0, True, (done,) * 48)


@pytest.mark.parametrize("kind", [Kind.SOLO, Kind.TEAM])
@pytest.mark.parametrize("mode", ["score", "clues"])
@pytest.mark.parametrize("used", [499, 500])
async def test_the_largest_solo_board_fits(t, kind, mode, used):
    target = CodeTarget(CodeRules(mode, 9), SECRET, tuple(MISSES[:used]))
    game = view(Solo(kind, target, (1,) * used, hinted=True))
    assert_fits(board(t, game))
    shown = re.findall(r"^\d+\\\. `(\d+)`\s", text(board(t, game)), re.MULTILINE)
    assert len(shown) >= 50
    assert shown == MISSES[used - len(shown) : used]
    assert t("All guesses") in buttons(board(t, game))
    pages = [targets.guesses_page(t, game, 0, [NAME] * used, number) for number in range(20)]
    for page in pages:
        assert_fits(page)
    assert set(re.findall(r"`(\d+)`", "".join(map(text, pages)))) == set(MISSES[:used])
    assert_form_fits(forms.guess_form(t, game))


@pytest.mark.parametrize(
    "rules", [CodeRules("clues", 9, 100), WordRules(), WordRules(100, "pt-BR")], ids=repr
)
async def test_every_form_fits(t, rules):
    duel = challenge(Terms(rules)).accept(1)
    assert_form_fits(forms.secret_form(t, view(duel)))
    target = rules.target(WORD if isinstance(rules, WordRules) else SECRET)
    assert_form_fits(forms.guess_form(t, view(replace(duel, targets=(target,)))))


@pytest.mark.parametrize(
    "duel", list(largest_duels()), ids=lambda d: f"{type(d.terms.rules).__name__}-{d.phase}"
)
async def test_the_largest_duel_fits(t, duel):
    game = view(duel, notice=TurnNotice({0, 1}, True, True, True, unreached=(0, 1)))
    assert_fits(board(t, game))
    if duel.outcomes:
        assert_fits(pings.ping(t, game))
    elif duel.targets:
        assert_fits(pings.ping(t, game))
        name = lambda _: NAME  # noqa: E731
        assert_fits(secrets.prompt(t, game, 0, name))
        assert_fits(secrets.receipt(t, Receipt(game, 0, OwnSecret(WORD, None)), name, "z" * 30))
        choice = Choice(game, 0, 49, Wanted.SECRET, -1, OwnSecret(WORD, 100))
        many = WhichMeaning(
            tuple(replace(choice, game=replace(game, id=BIG - n)) for n in range(30))
        )
        assert_fits(dms.which_meaning(t, many, BIG, 2 * 10**12, name))
        refused = (NotTaken(game, Refusal("x" * 150)),) * 9
        assert_fits(dms.which_meaning(t, replace(many, refused=refused), BIG, 2 * 10**12, name))


async def test_the_keyboard_has_36_components(t):
    duel = challenge(Terms()).accept(1).set_secret(0, "banana", "9")
    assert len(list(components(board(t, view(duel))))) == 36


@pytest.mark.parametrize("lesson", Lesson)
@pytest.mark.parametrize("skill", [10, 98, 99])
async def test_the_longest_review_fits(t, lesson, skill):
    target = CodeTarget(CodeRules("clues", 9), SECRET, tuple(MISSES)).view()
    steps = tuple(ReviewedGuess(g, 3628800, 3628800, 10, SECRET, skill, 99) for g in MISSES[:15])
    post = coaching.review(
        t, Reviewable(BIG, target, 12, tuple(range(1, 26))), Review(steps, lesson, 15)
    )
    assert_fits(post)
    shown = len(re.findall(r"^\d+\\\. `", text(post), re.MULTILINE))
    assert shown >= 10
    assert f"{len(MISSES) - shown} " in text(post)


@pytest.mark.parametrize("kind", Leaderboard)
async def test_the_fullest_leaderboard_fits(t, kind):
    line = Standing(10**6, BIG, NAME, Total(*[10**9] * 5))
    page = Page(
        kind, Period.MONTH, Scope.CHANNEL, 10**5, 10**6, (line,) * 10, Person(BIG, NAME), line
    )
    assert_fits(standings.leaderboard(t, page))


async def test_the_fullest_stats_settings_and_midnight_post_fit(t):
    record = Record(10**6, Streak(), dict.fromkeys(range(1, 501), 1000), Tally(9, 9, 9))
    played = Progress(tuple(range(501)) * 20)
    tracks = {Track(mode, digits): played for mode in Mode for digits in mode.traits.par}
    player = Stats(NAME, record, Rating(duels=1), 9, 9, Streak(), Tally(9, 9, 9), tracks)
    assert_fits(stats.stats(t, player))
    assert_fits(stats.mode_stats(t, ModeStats(NAME, Track("clues", 9), played)))
    long = tuple(f"*{word}*" for word in WRONG_WORDS)
    assert_fits(manage.blocked_page(t, long * 10, 0))
    assert_fits(
        manage.settings(
            t, Saved(Server(1, blocked_words=Blocklist(long)), HostDefaults(), long, long), 0
        )
    )
    top = [Standing(1, BIG, NAME, Total(*[99999] * 5))] * 3
    podium = {each: top for each in Leaderboard if each is not Leaderboard.RATING}
    finishers = tuple(Finisher(NAME, n < 7, min(n + 1, 7)) for n in range(1000))
    assert_fits(daily.midnight_post(t, Midnight(TODAY, finishers, 1000, 1000, podium)))


def with_code(kind, secret):
    return view(
        Solo(kind, CodeTarget(CodeRules(), secret)).guess(0, "1567"),
        daily=DailyView(TODAY) if kind is Kind.DAILY else None,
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
async def test_games_that_differ_only_in_a_hidden_secret_look_alike(t, one, another):
    assert one == another
    assert list(components(board(t, one))) == list(components(board(t, another)))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<@123>", r"\<\@123\>"),
        ("**a**\n# b", r"\*\*a\*\*\# b"),
        ("https://a.example", r"https\:\/\/a\.example"),
        ("\u202eabc", "abc"),
        ("נועה", "\u2068נועה\u2069"),
        ("👩‍🚀 Zoë", "👩‍🚀 Zoë"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert escape(name) == shown


def test_an_export_too_large_to_upload_is_compressed():
    data = {"games": ["1234"] * 1000}
    name, content = privacy.export_file(data, size_limit=1000)
    assert name.endswith(".gz")
    assert json.loads(gzip.decompress(content)) == data


async def test_a_long_row_of_clues_stands_over_its_digits(t):
    game = view(Solo(Kind.SOLO, CodeTarget(CodeRules("clues", 9), SECRET, ("019876543",))))
    keycaps = "".join(f"{digit}\ufe0f\u20e3" for digit in "019876543")
    assert f"`019876543`\n🟩🟩❌🟡🟡🟡🟡🟡🟡\n{keycaps}\n" in text(board(t, game))


@pytest.mark.parametrize("rules", [CodeRules("clues", 9, 6), WordRules(12, "en")], ids=repr)
@pytest.mark.parametrize("phase", [Phase.PENDING, Phase.GUESSING, Phase.RESTING, Phase.OVER])
async def test_a_race_of_100_with_the_longest_names_fits_and_lists_everybody(t, rules, phase):
    secret, miss = ("watermelon", "z") if rules.language else (SECRET, MISSES[0])
    runs = {seat: Run(rules.target(secret, (miss, secret)), 1700 + seat) for seat in range(100)}
    race = Race(rules, (Round(secret, runs),) * 10, 30, phase, 8, 100, frozenset(range(100)))
    game = replace(view(race), seats=view(race).seats[:1] * 100)
    assert_fits(board(t, game))
    assert_fits(board(t, replace(game, state=race.view(99))))
    assert t("All racers") in buttons(board(t, game))
    pages = {
        str(buttons(page)): page for page in (racers_page(t, game, number) for number in range(9))
    }
    for page in pages.values():
        assert_fits(page)
    assert sum(text(page).count(escape(NAME)) for page in pages.values()) == 100


async def test_the_fullest_list_of_games_and_daily_results_fit(t):
    duel = view(challenge(Terms()), board_id=BIG)
    listed = [
        Listed(
            replace(duel, id=n), 0, 1, 2e9, Result(2, 9999, Outcome.LOSS), True, CodeRules(), 2500
        )
        for n in range(40)
    ]
    assert_fits(my_games.my_games(t, listed, listed[:10]))
    assert_fits(my_games.in_play_page(t, listed, 0))
    lines = (DailyResult(Finisher(NAME, True, 7), ("2.2",) * 7, 1000),) * 20
    for post in (daily.results, daily.results_page):
        assert_fits(post(t, DailyResults(TODAY, BIG, lines, 5000)))


@pytest.mark.parametrize("mode", ["score", "clues"])
async def test_the_form_at_100_guesses_of_nine_digits_fits_with_the_latest(t, mode):
    target = CodeTarget(CodeRules(mode, 9), SECRET, tuple(MISSES[:100]))
    form = forms.guess_form(t, view(Solo(Kind.SOLO, target, (0,) * 100)), notes="n" * 200)
    assert_form_fits(form)
    assert f"100\\. `{MISSES[99]}`" in form_text(form)


async def test_the_hardest_puzzles_and_their_explanations_fit(t):
    for seed in range(5):
        puzzle = make(16, Random(seed))
        streak = PuzzleStreak((puzzle,))
        for state in (streak, streak.guess(0, puzzle.answer), streak.guess(0, puzzle.clues[0][0])):
            assert_fits(board(t, view(state)))
        steps = explain(puzzle.clues)
        for page in range(len(steps)):
            assert_fits(explanation(t, ids.Explain(BIG, 999, page), puzzle, steps))


async def test_the_largest_board_fits_under_a_ping(t):
    duel = challenge(Terms(CodeRules("clues", 9, 100), rounds=1)).accept(1).set_secret(0, SECRET)
    for miss in MISSES[:99]:
        duel = duel.guess(1, miss)
    game = replace(view(duel), destination=Destination(BIG, BIG, by_interaction=True))
    assert_fits(pings.board_that_pings(t, game, mover_id=1))


@pytest.mark.parametrize(("digits", "used"), [(4, 39), (4, 120), (9, 19), (9, 50)])
async def test_a_long_board_is_split_so_that_a_phone_shows_its_newest_guess_and_its_win(
    t, digits, used
):
    misses = ["".join(code) for code in islice(permutations("9876543210", digits), used)]
    target = CodeTarget(CodeRules("clues", digits), SECRET[:digits], (*misses, SECRET[:digits]))
    post = board(t, view(Solo(Kind.SOLO, target, (0,) * (used + 1))))
    assert pieces(text(post)) >= 200
    assert_fits(post)
    assert all(f"`{miss}`" in text(post) for miss in misses[-49:])
    assert "🎉" in text(post)


async def test_names_of_emoji_never_push_a_card_over_its_40_components(t):
    race = Race(CodeRules(), (Round("1234"),), 5, awaited=frozenset(range(100)), seats=100)
    seats = (Seat(Holder.PERSON, BIG, "⭐" * 32),) * 100
    assert_fits(board(t, replace(view(race), seats=seats)))
