"""What the coach says about words, from a target's public view to the sentence that is shown."""

from random import Random

import pytest
from wordfreq import zipf_frequency

from bot.play.games.coaching import Reviewable
from bot.ui.pages import coaching, hints
from bot.ui.text.language import Language
from engine.advice import SOUND_SKILL, Lesson, Level, Reason
from engine.solver.advisers import adviser_for
from engine.spelling import keys
from engine.targets.code import CodeRules, CodeTarget
from engine.targets.word import WordRules
from engine.words.lists import DICTIONARIES, LANGUAGES, codewords
from tests.support.dictionaries import lexicon, small
from tests.support.rude_words import avoided_words


class Asked(list):
    """A container that holds nothing, and notes what it was asked."""

    def __contains__(self, word):
        self.append(word)
        return False


def view(secret, guesses="", language="en", allowance=12, reveal=False):
    target = WordRules(allowance, language).target(secret, tuple(guesses.split()))
    return target.view(reveal=reveal)


def adviser(shown, words=None, blocked=()):
    return adviser_for(shown, (lambda language: words) if words else lexicon, blocked)


@pytest.fixture
def worded(monkeypatch):
    monkeypatch.setattr(coaching, "card", lambda text, buttons: text)
    return lambda shown: coaching.review(
        Language(), Reviewable(1, shown, rounds=(0,)), adviser(shown).review()
    )


@pytest.mark.parametrize("secret", ["angle", "ingle"])
def test_of_two_words_the_everyday_one_is_the_hint(secret):
    found = adviser(view(secret, "n g l e"), small("ingle:240 angle:260:other")).hint()

    assert (found.possible, found.reason, found.optimal) == (2, Reason.LIKELIEST, True)
    assert found.guess in ("angle", "a")


def test_a_guess_is_not_called_likeliest_when_a_blocked_word_is_likelier():
    found = adviser(view("cake", "a", allowance=2), small("cake:400 lake:300"), {"cake"}).hint()

    assert (found.guess, found.reason, found.optimal) == ("lake", Reason.MAY_WIN, False)


def test_a_base_form_is_not_called_likeliest_beside_a_commoner_inflection():
    found = adviser(view("comet", "c o"), small("comet:350 comes:550:come")).hint()

    assert (found.guess, found.reason, found.optimal) == ("comet", Reason.MAY_WIN, False)


def test_a_rare_word_is_spelt_out_even_on_the_last_guess():
    found = adviser(view("ingle", "n", allowance=2), small("ingle:240")).hint()

    assert (found.guess, found.reason, found.optimal) == ("i", Reason.SPELLS_OUT, False)


def test_an_inflection_of_an_avoided_word_is_spelt_out():
    words = small(f"cakes:400:{min(avoided_words('en'))}")

    assert adviser(view("cakes", "c"), words).hint().guess == "a"


def test_the_blocked_words_are_asked_once_about_the_word_as_written():
    asked = Asked()
    found = adviser(view("kürbis", "k", "de"), small("Kürbis Kiefer:260", "de"), asked).hint()

    assert (found.guess, asked) == ("Kürbis", ["kürbis", "kiefer"])


@pytest.mark.parametrize(
    ("language", "secret", "guesses", "written"),
    [("es", "sueño", "s n o", "sueño"), ("de", "kürbis", "k u r b i", "Kürbis")],
)
def test_suggestions_are_shown_as_written(language, secret, guesses, written):
    coach = adviser(view(secret, guesses, language))
    review = adviser(view(secret, f"{guesses} z", language)).review()

    assert coach.hint().guess == coach.guess(Level.HARD, Random(0)) == written
    assert review.guesses[-1].solver_guess == written


def test_an_accent_on_the_board_rules_out_words_without_it():
    words = small("canal:500 mamão:300 papás:400 mamao:450", "pt-BR")
    found = adviser(view("mamão", "a", "pt-BR"), words).hint()
    review = adviser(view("mamão", "z a", "pt-BR"), words).review()

    assert (found.possible, found.guess) == (1, "mamão")
    assert [(step.before, step.after) for step in review.guesses] == [(3, 3), (3, 1)]


@pytest.mark.parametrize("secret", ["erts", "unstrand"])
def test_a_stored_word_that_is_now_too_rare_is_still_hinted_at_and_reviewed(secret):
    guesses = ""
    while not view(secret, guesses, allowance=None).solved:
        found = adviser(view(secret, guesses, allowance=None)).hint()
        assert found.possible > 0
        guesses += f" {found.guess}"

    for played in (guesses, "e"):
        steps = adviser(view(secret, played, allowance=None, reveal=True)).review().guesses
        assert all(step.before >= step.after > 0 for step in steps)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_the_computer_never_says_a_rare_word(language, level):
    random, said = Random(1), []
    for secret in random.sample(codewords(language), 12):
        guesses = ""
        while not (shown := view(secret, guesses, language)).solved and shown.left:
            guess = adviser(shown).guess(level, random)
            said += [guess] * (len(guess) > 1)
            guesses += f" {keys(guess.lower())}"

    assert len(said) > 5
    assert min(zipf_frequency(word, DICTIONARIES[language].code) for word in said) >= 2.5


def test_the_lesson_of_a_lost_game_is_a_wasted_letter_and_not_the_last_guess():
    found = adviser(view("angle", "q z x j v e k", allowance=7, reveal=True)).review()

    assert found.guesses[-1].skill == 0
    assert found.lesson is Lesson.SPLIT_BETTER
    assert found.lesson_guess <= 5


def test_a_lesson_speaks_of_suspected_words_only_once_few_fit(worded):
    early = worded(view("shore", "y e a r", allowance=4, reveal=True))
    late = worded(view("sabonete", "a r e t n", "pt-BR", reveal=True))

    assert "`E` would have told you more than `Y`. While so many words fit" in early
    assert "the words you suspect" in late


def test_a_lucky_winning_word_is_explained_and_suggestions_stand_in_backticks(worded):
    text = worded(view("banana", "z banana", reveal=True))

    assert "I would have tried `E`" in text
    assert "A gamble that came off. Skill rates the odds beforehand" in text


def test_a_guess_that_left_one_code_is_not_said_to_have_told_too_little(worded):
    guesses = ("1234", "2963", "0419", "3045", "3740", "3840")
    shown = CodeTarget(CodeRules(guesses=6), "3840", guesses).view(reveal=True)
    steps = adviser(shown).review().guesses

    assert any(step.skill < SOUND_SKILL and step.before > step.after == 1 for step in steps)
    assert "would have told you more" not in worded(shown)


def test_a_code_said_to_tell_more_would_really_have_left_fewer(referee):
    random, claims = Random(2), 0
    for secret in random.sample(referee.codes(3), 80):
        guesses = []
        while secret not in guesses:
            history = referee.history("score", secret, guesses)
            guesses.append(random.choice(referee.possible("score", 3, history)))
        found = adviser(CodeTarget(CodeRules(digits=3), secret, tuple(guesses)).view()).review()
        if found.lesson is Lesson.SPLIT_BETTER:
            step, claims = found.guesses[found.lesson_guess - 1], claims + 1
            instead = [*guesses[: found.lesson_guess - 1], step.solver_guess]
            left = referee.possible("score", 3, referee.history("score", secret, instead))
            assert len(left) < step.after

    assert claims > 0


def test_a_list_of_words_has_none_that_is_blocked_rude_or_rare():
    words, blocked = small("spit:400 suit:390 shit:380 slit:370 skit:360 snit:240"), {"slit"}
    shown = view("suit", "s i t")

    found = adviser(shown, words, blocked).hint()
    last = adviser(shown, words, blocked).review().guesses[-1]

    assert (found.possible, found.listed) == (6, ("spit", "suit", "skit"))
    assert last.listed == found.listed
    assert "||`spit`, `suit`, `skit`, 3 rare or off-limits words||" in (
        hints.hint(Language(), 1, shown, found).content
    )


@pytest.mark.parametrize(("guess", "worst"), [("c", 3), ("e", 4), ("cake", 3), ("l", 2)])
def test_the_worst_case_of_a_guess_at_a_word_is_its_largest_part(guess, worst):
    words = small("cake lake bake pale")

    [step] = adviser(view("bake", guess), words).review().guesses

    assert step.worst == worst
