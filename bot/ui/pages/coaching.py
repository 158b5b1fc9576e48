"""Hints and reviews, in words that a beginner knows."""

from statistics import fmean

from discord import ButtonStyle

from bot.play.games.coaching import Reviewable
from bot.ui import ids
from bot.ui.boards.code_target import entry
from bot.ui.boards.targets import all_guesses_button, by_secret
from bot.ui.boards.word_target import written
from bot.ui.pages.lessons import lesson
from bot.ui.parts import paging
from bot.ui.parts.components import Button, Post, button, card, note
from bot.ui.text.formatting import dotted, lines, small
from bot.ui.text.language import Language
from engine.advice import SOUND_SKILL, TOP_MARK, Hint, Reason, Review, ReviewedGuess
from engine.spelling import keys
from engine.targets import TargetView
from engine.targets.code import CodeView
from engine.targets.word import WordView

_SPARE = 80  # characters kept for the line that counts the guesses left out


def hint(t: Language, game_id: int, target: TargetView, advice: Hint) -> Post:
    """Word a hint. It has a Guess button, as on a phone it can push the board out of sight."""
    count = advice.possible
    found = by_secret(
        target.rules,
        code=t.plural(
            "Only {count} code is still possible.", "{count} codes are still possible.", count
        ),
        codeword=t.plural("Only {count} word still fits.", "{count} words still fit.", count),
    )
    text = f"💡 {found} {t('Try `{guess}`.', guess=written(advice.guess))}"
    guess = button(t("Guess"), ids.OpenGuess(game_id), style=ButtonStyle.primary)
    if isinstance(target, CodeView):
        why = _why_this_code(t, target, advice)
    else:
        why = _why_this_word(t, target, advice)
    if advice.optimal and count > 1:
        why = f"{t('It is optimal.')} {why}"
    return note(lines(text, small(why)), guess)


def review(t: Language, subject: Reviewable, found: Review) -> Post:
    target = subject.target
    title = t("Review · round {round}", round=subject.round) if subject.round else t("Review")
    legend = t(
        "**Skill** is how well a guess was chosen, and **luck** how helpful its answer was. "
        "Both run from 0 to 99."
    )
    above = lines(
        f"### 🔎 {dotted(title, t('my guesses') if subject.computers else None)}",
        _overall(t, found),
        small(legend),
    )
    below = "" if subject.computers else f"\n💡 {lesson(t, target, found)}"
    steps = [
        _reviewed_guess(t, subject, number, step)
        for number, step in enumerate(found.guesses, start=1)
    ]
    shown = paging.fitting(steps, paging.CARD_ROOM - paging.width(above + below) - _SPARE)
    skipped = target.used - shown
    more = t.plural(
        "…and {count} more guess, not reviewed.",
        "…and {count} more guesses, not reviewed.",
        skipped,
    )
    text = lines(above, *steps[:shown], small(more) if skipped else None, below)
    rest = [all_guesses_button(t, subject.game_id, subject.turn)] if skipped else []
    return card(text, [*_round_buttons(t, subject), *rest])


def _overall(t: Language, found: Review) -> str:
    """The game's skill and luck as a whole: the means over its reviewed guesses."""
    lucks = [step.luck for step in found.guesses if step.luck is not None]
    skill = t("Skill {skill}", skill=round(fmean(step.skill for step in found.guesses)))
    luck = t("luck {luck}", luck=round(fmean(lucks))) if lucks else None
    return t("This game: **{marks}**", marks=dotted(skill, luck))


def _why_this_code(t: Language, target: CodeView, advice: Hint) -> str:
    if advice.possible == 1:
        return t("It fits every answer.")
    if target.left == 1:
        return t("It is your last guess, with 1 chance in {count}.", count=advice.possible)
    return t("It narrows things down, but may not be the code.")


def _why_this_word(t: Language, target: WordView, advice: Hint) -> str:
    letter = len(advice.guess) == 1
    match advice.reason:
        case Reason.LIKELIEST if advice.possible == 1:
            return t("It is the last letter missing.") if letter else t("It fits every answer.")
        case Reason.LIKELIEST if letter:
            return t("It completes the likeliest of them.")
        case Reason.LIKELIEST if target.left == 1:
            return t("You have one guess left, and this is the likeliest of them.")
        case Reason.LIKELIEST:
            return t("It is the likeliest of them.")
        case Reason.MAY_WIN:
            return t("It completes one of them.") if letter else t("It has a good chance.")
        case Reason.TELLS_MOST:
            return t("This letter tells you the most.")
        case Reason.NARROWS:
            return t("This letter helps to tell them apart.")
        case Reason.SPELLS_OUT if advice.possible == 1:
            return t("It is rare or off limits for me, so here is one of its letters.")
        case Reason.SPELLS_OUT:
            return t("They are all rare or off limits for me, so here is a letter.")
        case Reason.NOTHING_FITS:
            return t("My dictionary lacks this word, so here is a common letter.")


def _reviewed_guess(t: Language, subject: Reviewable, number: int, step: ReviewedGuess) -> str:
    target = subject.target
    won = target.solved and number == target.used
    before = by_secret(
        target.rules,
        code=t.plural("{count} possible code", "{count} possible codes", step.before),
        codeword=t.plural("{count} possible word", "{count} possible words", step.before),
    )
    effect = f"{before} → {t.number(step.after)}"
    if won:
        effect += ", " + t("solved!")
    elif step.after == step.before:
        showed_letters = isinstance(target, WordView) and step.guess in set(keys(target.pattern))
        effect += ", " + (t("none ruled out") if showed_letters else t("nothing new"))
    if subject.computers or (won and step.solver_guess != step.guess):
        mine = None
    elif step.solver_guess == step.guess:
        mine = t("my choice too")
    elif step.skill == TOP_MARK:
        mine = t("as good as my pick, `{guess}`", guess=written(step.solver_guess))
    else:
        mine = t("I would have tried `{guess}`", guess=written(step.solver_guess))
    luck = None if step.luck is None else t("luck {luck}", luck=step.luck)
    remark = None
    if won and step.skill < SOUND_SKILL:
        remark = t(
            "A gamble that came off. Skill rates the odds beforehand, not the result; "
            "`{guess}` was the sounder guess.",
            guess=written(step.solver_guess),
        )
    elif step.contradicts and step.skill >= SOUND_SKILL:
        remark = t("Ruled out by guess {number}, but still a good test.", number=step.contradicts)
    elif step.contradicts:
        remark = "⚠️ " + by_secret(
            target.rules,
            code=t(
                "The answer to guess {number} had already ruled this code out.",
                number=step.contradicts,
            ),
            codeword=t("Guess {number} had already ruled this word out.", number=step.contradicts),
        )
    skill = t("Skill {skill}", skill=step.skill)
    return lines(
        f"\n{_guess_and_answer(t, target, number, step)}",
        effect,
        small(dotted(skill, luck, mine)),
        small(remark),
    )


def _guess_and_answer(t: Language, target: TargetView, number: int, step: ReviewedGuess) -> str:
    if isinstance(target, CodeView):
        return entry(target.rules.mode, number, *target.history[number - 1], "", latest=True)
    guess, (_, known) = target.guesses[number - 1], target.position.history[number - 1]
    spelt = (
        key if key == "_" else letter for key, letter in zip(known, target.pattern, strict=True)
    )
    return t(
        "**{number}. {guess}** got {answer}",
        number=number,
        guess=written(step.guess),
        answer="❌" if guess in target.misses else f"\n`{' '.join(spelt)}`",
    )


def _round_buttons(t: Language, subject: Reviewable) -> list[Button]:
    def to(label: str, number: int, computers: bool) -> Button:
        return button(label, ids.ReviewRound(subject.game_id, number, computers))

    at = subject.rounds.index(subject.round)
    neighbours = [*subject.rounds[:at][-1:], *subject.rounds[at + 1 :][:1]]
    buttons = [to(t("Round {round}", round=n), n, subject.computers) for n in neighbours]
    if subject.other_side:
        label = t("Your guesses") if subject.computers else t("Codebreaker's guesses")
        buttons.append(to(label, subject.round, not subject.computers))
    return buttons
