"""Hints and reviews, in words that a beginner knows."""

from bot.play.coaching import Reviewable
from bot.ui.ids import Action
from bot.ui.parts import Button, Post, button, card, note
from bot.ui.words import count, lines, marks
from engine.advice import Hint, Lesson, Review, ReviewedGuess
from engine.digits import answer
from engine.puzzles import CodeView


def hint(advice: Hint) -> Post:
    if advice.possible == 1:
        return note(f"💡 Only 1 code is still possible: try `{advice.guess}`.")
    worth = "That is optimal" if advice.optimal else "That is the best guess I found"
    return note(
        f"💡 {count(advice.possible, 'code')} are still possible. Try `{advice.guess}`.\n"
        f"-# {worth}. It is picked for what it reveals, so it may not be the code."
    )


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
    mine = (
        f"as good as my {step.solver_guess}" if step.skill == 99 else f"I'd try {step.solver_guess}"
    )
    if step.solver_guess == step.guess:
        mine = "my choice too"
    clash = f"\n-# ⚠️ The answer to guess {step.contradicts} had already ruled this code out."
    return (
        f"\n**{number}. {step.guess}** got {marks(got)}\n{effect}\n"
        f"-# Skill {step.skill} · luck {step.luck} · {mine}{clash if step.contradicts else ''}"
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
