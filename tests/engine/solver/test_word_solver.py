from functools import cache
from random import Random
from statistics import mean
from string import ascii_lowercase

import pytest

from engine import Refusal
from engine.advice import Hint, Lesson, Level, Reason, WordPosition
from engine.solver.dictionary.packing import unpack
from engine.solver.words.hints import hint
from engine.solver.words.opponent import choose_guess
from engine.solver.words.review import review
from engine.words.lists import LANGUAGES, codewords
from tests.support import dictionaries
from tests.support.dictionaries import small
from tests.support.rude_words import refused_words

NOTHING = frozenset()
RUDE = min(word for word in refused_words("en") if len(word) == 4 and word.startswith("sh"))
RHYMES = "bake cake fake lake make rake"


@pytest.fixture(scope="module")
def english():
    return dictionaries.lexicon("en")


def after(secret, *guesses, allowance=None):
    history = tuple(
        (guess, "".join(c if c in guesses[:n] or guess == secret else "_" for c in secret))
        for n, guess in enumerate(guesses, start=1)
    )
    return WordPosition(len(secret), history, allowance)


def play(level, lexicon, secret, avoid=NOTHING, allowance=12):
    guesses, random = [], Random(secret)
    while not (position := after(secret, *guesses, allowance=allowance)).solved:
        guess = choose_guess(level, lexicon, position, avoid, random)
        assert guess not in guesses
        guesses.append(guess)
    return guesses


@pytest.mark.parametrize(
    "guesses", ["e", "a z", "a n", "a cabana", "a z banners qzxjqz", "s t bonnet o"]
)
def test_the_count_agrees_with_a_plain_filter(english, guesses):
    position = after("banana", *guesses.split())
    words = map(unpack, english.shelf(6).words.tolist())

    fitting = [word for word in words if after(word, *guesses.split()) == position]

    assert hint(english, position, NOTHING).possible == len(fitting)


def test_the_only_word_left_is_the_hint():
    assert hint(small(RHYMES), after("cake", "c"), NOTHING) == Hint(
        1, "cake", True, Reason.LIKELIEST, 0, ("cake",)
    )


def test_of_two_words_one_is_tried():
    assert hint(small("cake dogs"), after("cake"), NOTHING) == Hint(
        2, "cake", True, Reason.LIKELIEST, 1, ("cake", "dogs")
    )


def test_a_letter_that_may_win_and_leaves_no_doubt_is_optimal():
    lexicon = small("seen seat stem")

    assert hint(lexicon, after("seen", "s"), NOTHING).optimal is False
    assert hint(small("abba abca acba"), after("abba", "a"), NOTHING) == Hint(
        3, "b", True, Reason.LIKELIEST, 1, ("abba", "abca", "acba")
    )


def test_the_opening_is_not_called_optimal(english):
    found = hint(english, after("banana"), NOTHING)

    assert (found.guess, found.optimal) == ("e", False)


def test_the_last_guess_goes_for_a_win(english):
    found = hint(english, after("banana", "z", allowance=2), NOTHING)

    assert (len(found.guess), found.guess in english, found.optimal) == (6, True, True)


def test_the_familiar_word_is_tried_first():
    lexicon = small("bats:260 yurt:300")

    assert hint(lexicon, after("bats"), NOTHING).guess == "yurt"


def test_the_search_needs_no_more_guesses_than_the_best_strategy():
    words = ("bake", "bike", "cake", "coke", "like", "lime", "lame")

    @cache
    def fewest(left, tried):
        """The total over the words `left`, by trying every guess."""
        totals = []
        for guess in (*left, *set("".join(left)).difference(tried)):
            parts = {}
            for word in left:
                if not (position := after(word, *tried, guess)).solved:
                    parts.setdefault(position.pattern, []).append(word)
            if list(parts.values()) != [list(left)]:
                letters = tuple(sorted({*tried, guess})) if len(guess) == 1 else tried
                totals.append(len(left) + sum(fewest(tuple(p), letters) for p in parts.values()))
        return min(totals)

    lexicon = small(" ".join(words))
    assert sum(len(play(Level.HARD, lexicon, word)) for word in words) == fewest(words, ())


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("allowance", [None, 1, 4])
@pytest.mark.parametrize(("secret", "avoid"), [("cake", {"cake"}), (RUDE, NOTHING)])
def test_a_blocked_or_offensive_word_is_spelt_out(level, allowance, secret, avoid):
    guesses = play(level, small(f"cake lake {RUDE} ship"), secret, avoid, allowance)

    assert secret not in guesses
    assert set(secret) <= set(guesses)


def test_a_word_that_must_be_spelt_out_is_optimal_only_at_its_last_letter():
    lexicon = small("cake")

    assert hint(lexicon, after("cake", "c"), {"cake"}) == Hint(1, "a", False, Reason.SPELLS_OUT, 1)
    assert hint(lexicon, after("cake", "c", "a", "k"), {"cake"}) == Hint(
        1, "e", True, Reason.LIKELIEST
    )


def test_a_word_spelt_out_stands_for_its_keys():
    lexicon = small("straße strafe", "de")

    assert hint(lexicon, after("strafe", "strasse"), NOTHING) == Hint(
        1, "strafe", True, Reason.LIKELIEST, 0, ("strafe",)
    )
    assert hint(lexicon, after("strase", "f"), {"straße"}).guess == "s"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("secret", ["qzxj", "ox", "floccinaucinihilipilification"])
def test_a_word_outside_the_dictionary_is_broken_by_letters(level, secret):
    lexicon = small(RHYMES)
    guesses = play(level, lexicon, secret)

    assert set(secret) <= set(guesses)
    assert review(lexicon, after(secret, *guesses), NOTHING).guesses[-1].after == 0
    assert hint(lexicon, after(secret, *guesses[:-1]), NOTHING).possible == 0


def test_the_levels_are_in_order(english):
    secrets = Random(1).sample(codewords("en"), 60)

    easy, normal, hard = (mean(len(play(lv, english, word)) for word in secrets) for lv in Level)

    assert hard < 6.5 < 7 < normal < 10 < 13 < easy


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_level_opens_with_a_common_letter(level, language):
    lexicon, random = dictionaries.lexicon(language), Random(1)

    openings = {
        choose_guess(level, lexicon, WordPosition(length, (), allowance), NOTHING, random)
        for length in range(4, 13)
        for allowance in (2, 4, 12)
    }

    assert openings <= set("aeionrst")
    assert len(openings) >= 3 or level is Level.HARD


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_short_game_is_not_spent_on_rare_letters(english, level):
    for seed in range(30):
        guesses, random = [], Random(seed)
        for _ in range(3):
            position = after("stone", *guesses, allowance=4)
            guesses.append(choose_guess(level, english, position, NOTHING, random))

        assert set(guesses) <= set("aeionrstl")


def test_normal_goes_by_the_words_once_few_fit_and_for_a_win_on_its_last_guess(english):
    def normal(position):
        return {choose_guess(Level.NORMAL, english, position, NOTHING, Random(n)) for n in range(9)}

    assert normal(after("rhythm", *"rht")) <= {"y", "m", "rhythm"}
    assert {len(guess) for guess in normal(after("stone", "e", allowance=2))} == {5}


def test_a_word_already_found_gets_no_guess():
    with pytest.raises(Refusal, match="already found"):
        hint(small(RHYMES), after("cake", "cake"), NOTHING)


@pytest.mark.parametrize("secret", ["rhythm", "banana", "quiz", "lighthouse", "ingle", RUDE])
def test_the_solver_has_nothing_to_teach_itself(english, secret):
    guesses = play(Level.HARD, english, secret)

    found = review(english, after(secret, *guesses, allowance=12), NOTHING)

    assert [(line.solver_guess, line.skill) for line in found.guesses] == [(g, 99) for g in guesses]
    assert found.lesson is Lesson.WELL_PLAYED


def test_a_review_counts_words_and_luck():
    found = review(small(RHYMES), after("cake", "b", "a", "lake", "c", "cake"), NOTHING)

    assert [(line.before, line.after, line.luck) for line in found.guesses] == [
        (6, 5, 41),
        (5, 5, None),
        (5, 4, 40),
        (4, 1, 87),
        (1, 1, None),
    ]
    assert found.guesses[1].skill == 0
    assert (found.lesson, found.lesson_guess) == (Lesson.GO_FOR_IT, 2)


@pytest.mark.parametrize(
    ("guesses", "lesson", "number"),
    [
        ("c a cake", Lesson.FINISH, 2),
        ("bake lake bike", Lesson.GO_FOR_IT, 3),
        ("bake lake bake", Lesson.HEED_ANSWERS, 3),
        ("bake lake cake", Lesson.WELL_PLAYED, None),
        ("bake lake", Lesson.KEEP_GOING, None),
        ("bake lake fake make rake", Lesson.ONE_LEFT, None),
        ("bake", Lesson.TOO_FEW, None),
    ],
)
def test_the_lesson(guesses, lesson, number):
    found = review(small(RHYMES), after("cake", *guesses.split()), NOTHING)

    assert (found.lesson, found.lesson_guess) == (lesson, number)


def test_the_first_answer_that_rules_a_word_out_is_named():
    found = review(small(RHYMES), after("cake", "e", "b", "a", "bike", "lane", "bakery"), NOTHING)

    assert [line.contradicts for line in found.guesses] == [None, None, None, 2, None, None]


def test_the_winning_guess_is_never_the_lesson(english):
    found = review(english, after("banana", "e", "banana"), NOTHING)

    assert (found.guesses[1].skill, found.guesses[1].luck) == (0, 99)
    assert found.lesson is Lesson.WELL_PLAYED


def test_spelling_out_a_blocked_word_is_no_fault():
    found = review(small("cake"), after("cake", "e", "k", "a", "c"), {"cake"})

    assert [(line.solver_guess, line.skill) for line in found.guesses] == [("c", 99)] * 4


def test_only_the_start_of_a_long_game_is_reviewed(english):
    assert len(review(english, after("jazz", *ascii_lowercase), NOTHING).guesses) == 15


def test_a_game_without_guesses_is_refused():
    with pytest.raises(Refusal, match="no guess"):
        review(small(RHYMES), after("cake"), NOTHING)
