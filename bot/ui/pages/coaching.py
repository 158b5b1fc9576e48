"""The review of a finished game, in words that a beginner knows."""

from statistics import fmean

from bot.play.games.coaching import Reviewable
from bot.ui import ids
from bot.ui.boards.code_target import entry
from bot.ui.boards.puzzle import explain_buttons
from bot.ui.boards.targets import all_guesses_button, by_secret
from bot.ui.boards.word_target import written
from bot.ui.pages.hints import secrets_left
from bot.ui.pages.lessons import lesson
from bot.ui.parts import paging
from bot.ui.parts.components import Button, Post, button, card
from bot.ui.text.formatting import dotted, lines, small
from bot.ui.text.language import Language
from engine.advice import SOUND_SKILL, TOP_MARK, Review, ReviewedGuess
from engine.spelling import keys
from engine.targets import TargetView
from engine.targets.code import CodeView
from engine.targets.word import WordView

_SPARE = 80  # characters kept for the line that counts the guesses left out


def review(t: Language, subject: Reviewable, found: Review) -> Post:
    target = subject.target
    title = t("Review · round {round}", round=subject.round) if subject.round else t("Review")
    legend = t(
        "**Skill** is how well a guess was chosen, and **luck** how helpful its answer was. "
        "Both run from 0 to 99."
    )
    above = lines(
        f"### 🔎 {dotted(title, t('my guesses') if subject.computers else None)}",
        _overall(t, subject, found),
        small(legend),
    )
    below = "" if subject.computers else f"\n💡 {lesson(t, target, found, subject.followed_hints)}"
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
    explain = (
        [] if subject.computers else explain_buttons(t, subject.game_id, target, subject.round)
    )
    return card(text, [*explain, *_round_buttons(t, subject), *rest])


def _overall(t: Language, subject: Reviewable, found: Review) -> str | None:
    """The game's mean skill and luck. A guess that a hint suggested counts toward no skill."""
    steps = enumerate(found.guesses, start=1)
    skills = [step.skill for number, step in steps if number not in subject.followed_hints]
    lucks = [step.luck for step in found.guesses if step.luck is not None]
    skill = t("Skill {skill}", skill=round(fmean(skills))) if skills else None
    luck = t("luck {luck}", luck=round(fmean(lucks))) if lucks else None
    return t("This game: **{marks}**", marks=dotted(skill, luck)) if skill or luck else None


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
    if step.listed and not won:
        effect += "\n" + t(
            "Still possible: {secrets}", secrets=secrets_left(t, step.listed, step.after)
        )
    heading = lines(f"\n{_guess_and_answer(t, target, number, step)}", effect)
    luck = None if step.luck is None else t("luck {luck}", luck=step.luck)
    if number in subject.followed_hints:
        return lines(heading, small(dotted(t("Suggested by a hint"), luck)))
    pick, prefers = written(step.solver_guess), won and step.skill < SOUND_SKILL
    if subject.computers or (won and step.solver_guess != step.guess):
        mine = None
    elif step.solver_guess == step.guess:
        mine = t("my choice too")
    elif step.skill == TOP_MARK:
        mine = t("as good as my pick, `{guess}`", guess=pick)
    else:
        mine, prefers = t("I would have tried `{guess}`", guess=pick), True
    marks = small(dotted(t("Skill {skill}", skill=step.skill), luck, mine))
    remark = small(_remark(t, target, step, won))
    worst = small(_worst_cases(t, step)) if prefers and not subject.computers else None
    # The worst cases follow whichever line names the solver's guess.
    return lines(heading, marks, *((worst, remark) if mine else (remark, worst)))


def _remark(t: Language, target: TargetView, step: ReviewedGuess, won: bool) -> str | None:
    if won and step.skill < SOUND_SKILL:
        return t(
            "A gamble that came off. Skill rates the odds beforehand, not the result; "
            "`{guess}` was the sounder guess.",
            guess=written(step.solver_guess),
        )
    if not step.contradicts:
        return None
    if step.skill >= SOUND_SKILL:
        return t("Ruled out by guess {number}, but still a good test.", number=step.contradicts)
    return "⚠️ " + by_secret(
        target.rules,
        code=t(
            "The answer to guess {number} had already ruled this code out.", number=step.contradicts
        ),
        codeword=t("Guess {number} had already ruled this word out.", number=step.contradicts),
    )


def _worst_cases(t: Language, step: ReviewedGuess) -> str:
    """Compare the guess with the solver's, which is chosen for its odds and not its worst case."""
    fields = {"yours": step.worst, "mine": step.solver_worst}
    if step.solver_worst < step.worst:
        return t("At worst, yours leaves {yours} and mine {mine}.", **fields)
    return t("At worst, yours leaves {yours} and mine {mine}, but mine has better odds.", **fields)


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
