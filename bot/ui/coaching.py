"""Hints and reviews, in words that a beginner knows."""

from discord import ButtonStyle

from bot.play.coaching import Reviewable
from bot.ui.ids import Action
from bot.ui.parts import Button, Post, button, card, note
from bot.ui.words import count, lines, marks
from engine.advice import SOUND_SKILL, TOP_MARK, Hint, Lesson, Review, ReviewedGuess
from engine.digits import answer
from engine.puzzles import CodeView


def hint(game_id: int, puzzle: CodeView, advice: Hint) -> Post:
    """It has its own Guess button, as on a phone it can push the board out of sight."""
    found = f"{count(advice.possible, 'code')} are still possible"
    why = "It is picked for what it reveals, so it may not be the code."
    if advice.possible == 1:
        found, why = "Only 1 code is still possible", "It fits every answer."
    elif puzzle.left == 1:
        why = f"It is your last guess, with 1 chance in {advice.possible:,}."
    elif advice.optimal:
        why = f"No guess does better: it is optimal. {why}"
    guess = button("Guess", Action.OPEN_GUESS, game_id, style=ButtonStyle.primary)
    return note(f"💡 {found}. Try `{advice.guess}`.\n-# {why}", guess)


def review(subject: Reviewable, found: Review) -> Post:
    puzzle = subject.puzzle
    skipped = puzzle.used - len(found.guesses)
    text = lines(
        "### 🔎 Review" + (f" · round {subject.round}" if subject.round else ""),
        "-# Each answer rules codes out. **Skill** is how well a guess was chosen, **luck** how "
        "kind its answer was. Both run from 0 to 99.",
        *(_step(puzzle, number, step) for number, step in enumerate(found.guesses, start=1)),
        f"-# …and {count(skipped, 'more guess')}, not reviewed." if skipped else None,
        f"\n💡 {_lesson(puzzle, found)}",
    )
    return card(text, _round_buttons(subject))


def _step(puzzle: CodeView, number: int, step: ReviewedGuess) -> str:
    got = puzzle.history[number - 1][1]
    effect = f"{count(step.before, 'possible code')} → {step.after:,}"
    if step.guess == puzzle.revealed:
        effect += ", solved!"
    elif step.after == step.before:
        effect += ", nothing new"
    mine = f"{'as good as my' if step.skill == TOP_MARK else 'I would try'} {step.solver_guess}"
    if step.solver_guess == step.guess:
        mine = "my choice too"
    clash = None
    if step.contradicts and step.skill >= SOUND_SKILL:
        clash = f"-# Ruled out by guess {step.contradicts}, but still a good test."
    elif step.contradicts:
        clash = f"-# ⚠️ The answer to guess {step.contradicts} had already ruled this code out."
    return lines(
        f"\n**{number}. {step.guess}** got {marks(got)}",
        effect,
        f"-# Skill {step.skill} · luck {step.luck} · {mine}",
        clash,
    )


def _lesson(puzzle: CodeView, found: Review) -> str:
    if found.lesson is Lesson.KEEP_GOING:
        return "Your guesses were sound, so keep picking codes that fit every answer so far."
    if found.lesson_guess is None:
        return "Well played: your guesses narrowed things down, so keep doing just that."
    number, step = found.lesson_guess, found.guesses[found.lesson_guess - 1]
    if found.lesson is Lesson.FINISH:
        return (
            f"By guess {number} only {step.solver_guess} fitted all your answers, so read back "
            "through them before each guess to see whether you already know the code."
        )
    if step.after == step.before:
        return (
            f"You could tell the answer to guess {number} beforehand, so it told you nothing: "
            f"put digits where you are still unsure of them, as {step.solver_guess} does."
        )
    if found.lesson is Lesson.HEED_ANSWERS and step.contradicts:
        earlier, got = puzzle.history[step.contradicts - 1]
        would = answer(puzzle.rules.mode, step.guess, earlier)
        return (
            f"Test a guess against your earlier answers first: if the code were {step.guess}, "
            f"then {earlier} would have got {marks(would)}, not {marks(got)}."
        )
    return (
        f"At guess {number}, {step.solver_guess} would have told you more than {step.guess}, so "
        "look for a guess that gets different answers from the codes you still suspect."
    )


def _round_buttons(subject: Reviewable) -> list[Button]:
    return [
        button(f"Round {number}", Action.REVIEW_ROUND, subject.game_id, number)
        for number in subject.rounds
        if abs(number - subject.round) == 1
    ]
