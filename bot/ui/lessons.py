"""The one thing to do better, with which a review ends."""

from bot.ui.code_target import in_sentence
from bot.ui.language import Language
from bot.ui.targets import by_secret
from bot.ui.word_target import written
from engine.advice import Lesson, Review, ReviewedGuess
from engine.code_target import CodeView
from engine.digits import answer
from engine.targets import TargetView

_WORDS_IN_MIND = 50
"""With more words than this still fitting, a player suspects none in particular."""


def lesson(t: Language, target: TargetView, found: Review) -> str:
    if found.lesson_guess is None:
        return _without_a_fault(t, target, found.lesson)
    step = found.guesses[found.lesson_guess - 1]
    fields = {
        "number": found.lesson_guess,
        "guess": written(step.guess),
        "better": written(step.solver_guess),
    }
    if found.lesson is Lesson.GOT_AWAY:
        return t(
            "Guess {number} did no harm this time, but `{better}` usually tells you more there.",
            number=found.lesson_guess,
            better=fields["better"],
        )
    if isinstance(target, CodeView):
        return _for_a_code(t, target, found.lesson, step, fields)
    if found.lesson is Lesson.FINISH and len(step.solver_guess) == 1:
        return t(
            "By guess {number} only one word still fitted, and `{better}` was in it.", **fields
        )
    if found.lesson is Lesson.FINISH:
        return t(
            "By guess {number} only one word still fitted. When you can tell the word, guess it "
            "whole: every letter costs a guess.",
            **fields,
        )
    if found.lesson is Lesson.HEED_ANSWERS:
        return t(
            "Check a whole word against the letters shown and the misses first: `{guess}` could "
            "not have been it.",
            **fields,
        )
    if found.lesson is Lesson.GO_FOR_IT:
        return t(
            "At guess {number}, `{better}` had a better chance to win than `{guess}`. Once few "
            "words or guesses are left, try a likely word.",
            **fields,
        )
    if step.before > _WORDS_IN_MIND:
        return t(
            "At guess {number}, `{better}` would have told you more than `{guess}`. While so many "
            "words fit, pick a letter that many of them have.",
            **fields,
        )
    return t(
        "At guess {number}, `{better}` would have told you more than `{guess}`. Look for a letter "
        "that the words you suspect have in different places.",
        **fields,
    )


def _without_a_fault(t: Language, target: TargetView, lesson: Lesson) -> str:
    if lesson is Lesson.KEEP_GOING:
        return by_secret(
            target.rules,
            code=t("Your guesses were sound, so keep picking codes that fit every answer so far."),
            codeword=t("Your guesses were sound, but too many words still fitted."),
        )
    if lesson is Lesson.ONE_LEFT:
        return by_secret(
            target.rules,
            code=t(
                "Only one code still fitted your answers. Reading them again would have found it."
            ),
            codeword=t("Only one word still fitted at the end: you were a guess away."),
        )
    if lesson is Lesson.TOO_FEW:
        return t("One guess is not enough to judge.")
    return t("Well played: no guess was wasted.")


def _for_a_code(
    t: Language, target: CodeView, lesson: Lesson, step: ReviewedGuess, fields: dict[str, object]
) -> str:
    if lesson is Lesson.FINISH:
        return t(
            "By guess {number} only `{better}` fitted all your answers, so read back "
            "through them before each guess to see whether you already know the code.",
            **fields,
        )
    if step.after == step.before:
        return t(
            "You could tell the answer to guess {number} beforehand, so it told you nothing: "
            "put digits where you are still unsure of them, as `{better}` does.",
            **fields,
        )
    if lesson is Lesson.HEED_ANSWERS and step.contradicts:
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
        **fields,
    )
