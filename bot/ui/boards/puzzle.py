"""The board of a puzzle, its explanation, and the post that shares a puzzle streak."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.play.games.coaching import missed_puzzle
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import code_target
from bot.ui.boards.targets import guess_buttons, reveal, typing_tip
from bot.ui.parts import paging
from bot.ui.parts.components import BLUE, GREEN, GREY, RED, Button, Post, button, card, note
from bot.ui.text.formatting import dotted, lines, name_of, numbered, small, solved
from bot.ui.text.language import Language
from engine.codes.scoring import score
from engine.deduction import Marks, Puzzle, Step
from engine.games.puzzle_streak import PuzzleStreakView
from engine.kinds import Phase, Stop
from engine.steps import Line, Supposed
from engine.targets import TargetView

_LEGEND_UNTIL = 3
"""How many puzzles at the start of a puzzle streak explain what a score means."""
_LISTED_DIGITS = 6
"""The most digits listed for a position. With more left, those ruled out are listed instead."""


def puzzle_board(t: Language, game: GameView) -> Post:
    streak = game.state_as(PuzzleStreakView)
    target = streak.target
    title = dotted(t("Puzzle {number}", number=streak.turn + 1), code_target.shape(t, target.rules))
    above = lines(f"### 🧩 {title}", *code_target.entries(target))
    if streak.phase is Phase.GUESSING:
        ask = t("Exactly one code fits these clues. You get one answer.")
        legend = code_target.legend(t, target) if streak.turn < _LEGEND_UNTIL else None
        buttons = [*guess_buttons(t, game), button(t("Give up"), ids.GiveUp(game.id))]
        return card(lines(above, ask, small(legend), typing_tip(t, game)), buttons, BLUE)
    explain = button(t("Explain"), ids.Explain(game.id, streak.turn))
    length = "🔥 " + solved(t, streak.solved)
    if streak.phase is Phase.RESTING:
        right = f"🎉 **{t('Solved!')}** {reveal(t, target.rules, target.revealed)}"
        onward = button(
            t.within("puzzle", "Next"), ids.NextPuzzle(game.id), style=ButtonStyle.primary
        )
        return card(lines(above, right, length), [onward, explain], GREEN)
    buttons = [button(t("New streak"), ids.OpenPuzzle(), style=ButtonStyle.primary), explain]
    if streak.can_share:
        buttons.append(button(t("Share"), ids.ShareStreak(game.id)))
    text = lines(
        above,
        f"**{t('The streak has ended.')}** {_why_it_ended(t, streak)}",
        reveal(t, target.rules, target.revealed),
        length if streak.solved else None,
    )
    return card(text, buttons, GREY if streak.stop else RED)


def shared_streak(t: Language, game: GameView) -> Post:
    text = t.plural(
        "**{name}** solved {count} puzzle in a row. Can you beat that?",
        "**{name}** solved {count} puzzles in a row. Can you beat that?",
        game.state_as(PuzzleStreakView).solved,
        name=name_of(t, game, 0),
    )
    return note(
        f"🧩 {text}", button(t("Try a puzzle"), ids.OpenPuzzle(), style=ButtonStyle.primary)
    )


def explanation(
    t: Language, asked: ids.Explain | ids.ExplainRound, puzzle: Puzzle, steps: Sequence[Step]
) -> Post:
    """One step of a solution: what was known before, the clues that it uses, and what follows."""
    at = paging.within(asked.page, len(steps))
    step, last = steps[at], at == len(steps) - 1
    used = (
        f"{numbered(number)} `{code}` **{found}**"
        for number, (code, found) in enumerate(puzzle.clues, start=1)
        if number in step.clues
    )
    said, answer = step.lines, None
    if last:
        said, answer = said[:-1], f"\n✅ {t.phrase(said[-1][0])}"
    text = lines(
        f"### 🧩 {t('Step {number} of {steps}', number=at + 1, steps=len(steps))}",
        known_so_far(t, steps[at - 1].marks) + "\n" if at else None,
        lines(f"**{t('Clues used')}**", *used) + "\n" if step.clues else None,
        reasoning(t, said),
        answer,
    )
    # The title counts the steps, and a button that did too would not fit a phone in Spanish.
    turns = paging.page_buttons(t, at, len(steps), lambda page: replace(asked, page=page))
    return card(text, turns[::2])


def explain_buttons(t: Language, game_id: int, target: TargetView, number: int = 0) -> list[Button]:
    """Explain, if round `number` of a finished game was lost with only one code left."""
    return (
        [button(t("Explain"), ids.ExplainRound(game_id, number))] if missed_puzzle(target) else []
    )


def reasoning(t: Language, said: Sequence[Line]) -> str:
    """List inferences, with those under a supposition indented."""
    return "\n".join(
        ("  - " if isinstance(line, Supposed) else "- ") + " ".join(map(t.phrase, line))
        for line in said
    )


def _why_it_ended(t: Language, streak: PuzzleStreakView) -> str:
    if streak.wrong and streak.contradicts is not None:
        code, found = streak.target.history[streak.contradicts]
        return t(
            "Your answer {answer} contradicts clue {number}: against it, {code} would have "
            "scored {would}, not {got}.",
            answer=streak.wrong,
            number=streak.contradicts + 1,
            code=code,
            would=str(score(streak.wrong, code)),
            got=str(found),
        )
    match streak.stop:
        case Stop.GAVE_UP:
            return t("You gave up.")
        case Stop.TIMED_OUT:
            return t("You were away for a week.")
        case Stop.CALLED_OFF | Stop.RESTORED | Stop.WORDS_TURNED_OFF | None:
            return t("It was called off, with no result.")


def known_so_far(t: Language, marks: Marks) -> str:
    """List the digits that are known to be in or out of the code, and each position's options."""
    possible = {digit for position in marks.positions for digit in position}
    positions = []
    for number, digits in enumerate(marks.positions, start=1):
        struck = " ".join(sorted(possible.difference(digits)))
        if len(digits) <= _LISTED_DIGITS:
            positions.append(
                t("Position {number}: {digits}", number=number, digits=" ".join(digits))
            )
        elif struck:
            positions.append(t("Position {number}: not {digits}", number=number, digits=struck))
    return lines(
        f"**{t('Known so far')}**",
        t("In the code: {digits}", digits=" ".join(marks.known)) if marks.known else None,
        t("Ruled out: {digits}", digits=" ".join(marks.out)) if marks.out else None,
        *positions,
    )
