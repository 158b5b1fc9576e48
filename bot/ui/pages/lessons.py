"""The last sentence of a review, which names one thing to do better."""

from collections.abc import Container

from bot.ui.boards.code_target import in_sentence
from bot.ui.boards.targets import by_secret
from bot.ui.boards.word_target import written
from bot.ui.text.language import Language
from engine.advice import Lesson, Review, ReviewedGuess
from engine.codes.digits import answer
from engine.targets import TargetView
from engine.targets.code import CodeView

_WORDS_IN_MIND = 50
"""With more words than this still fitting, a player suspects none in particular."""


def lesson(t: Language, target: TargetView, found: Review, followed_hints: Container[int]) -> str:
    if all(number in followed_hints for number in range(1, target.used + 1)):
        return t("Every guess came from a hint. Next time, pick your own before you look at mine.")
    match found.lesson:
        case Lesson.FINISH:
            return _finish(t, target, found)
        case Lesson.HEED_ANSWERS | Lesson.SPLIT_BETTER:
            if isinstance(target, CodeView):
                return _weak_guess_at_a_code(t, target, found)
            return _weak_guess_at_a_word(t, found)
        case Lesson.GO_FOR_IT:
            return t(
                "At guess {number}, `{better}` had a better chance to win than `{guess}`. Once few "
                "words or guesses are left, try a likely word.",
                **_fields(found),
            )
        case Lesson.GOT_AWAY:
            return t(
                "Guess {number} did no harm this time, but `{better}` usually tells you more "
                "there.",
                **_fields(found),
            )
        case Lesson.KEEP_GOING:
            return by_secret(
                target.rules,
                code=t(
                    "Your guesses were sound, so keep picking codes that fit every answer so far."
                ),
                codeword=t("Your guesses were sound, but too many words still fitted."),
            )
        case Lesson.ONE_LEFT:
            return by_secret(
                target.rules,
                code=t(
                    "Only one code still fitted your answers. Reading them again would have found "
                    "it."
                ),
                codeword=t("Only one word still fitted at the end: you were a guess away."),
            )
        case Lesson.TOO_FEW:
            return t("One guess is not enough to judge.")
        case Lesson.WELL_PLAYED:
            return t("Well played: no guess was wasted.")


def _finish(t: Language, target: TargetView, found: Review) -> str:
    if isinstance(target, CodeView):
        return t(
            "By guess {number} only `{better}` fitted all your answers, so read back "
            "through them before each guess to see whether you already know the code.",
            **_fields(found),
        )
    if len(_lesson_guess(found).solver_guess) == 1:
        return t(
            "By guess {number} only one word still fitted, and `{better}` was in it.",
            **_fields(found),
        )
    return t(
        "By guess {number} only one word still fitted. When you can tell the word, guess it "
        "whole: every letter costs a guess.",
        **_fields(found),
    )


def _weak_guess_at_a_code(t: Language, target: CodeView, found: Review) -> str:
    step = _lesson_guess(found)
    if step.after == step.before:
        return t(
            "You could tell the answer to guess {number} beforehand, so it told you nothing: "
            "put digits where you are still unsure of them, as `{better}` does.",
            **_fields(found),
        )
    if step.contradicts:
        earlier, got = target.history[step.contradicts - 1]
        return t(
            "Test a guess against your earlier answers first: if the code were {guess}, "
            "then {earlier} would have got {would}, not {got}.",
            guess=step.guess,
            earlier=earlier,
            would=in_sentence(earlier, answer(target.rules.mode, step.guess, earlier)),
            got=in_sentence(earlier, got),
        )
    return t(
        "At guess {number}, `{better}` would have told you more than `{guess}`, so "
        "look for a guess that gets different answers from the codes you still suspect.",
        **_fields(found),
    )


def _weak_guess_at_a_word(t: Language, found: Review) -> str:
    step = _lesson_guess(found)
    if step.contradicts:
        return t(
            "Check a whole word against the letters shown and the misses first: `{guess}` could "
            "not have been it.",
            **_fields(found),
        )
    if step.before > _WORDS_IN_MIND:
        return t(
            "At guess {number}, `{better}` would have told you more than `{guess}`. While so many "
            "words fit, pick a letter that many of them have.",
            **_fields(found),
        )
    return t(
        "At guess {number}, `{better}` would have told you more than `{guess}`. Look for a letter "
        "that the words you suspect have in different places.",
        **_fields(found),
    )


def _lesson_guess(found: Review) -> ReviewedGuess:
    assert found.lesson_guess, "this lesson is about the whole game"
    return found.guesses[found.lesson_guess - 1]


def _fields(found: Review) -> dict[str, object]:
    """The fields for a sentence about the guess that a review's lesson is about."""
    step = _lesson_guess(found)
    return {
        "number": found.lesson_guess,
        "guess": written(step.guess),
        "better": written(step.solver_guess),
    }
