"""A hint: how many secrets fit, a fact with its reasons, and behind spoilers what to try."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ui import ids
from bot.ui.boards.puzzle import known_so_far, reasoning
from bot.ui.boards.targets import by_secret
from bot.ui.boards.word_target import written
from bot.ui.parts import paging
from bot.ui.parts.components import Post, button, note
from bot.ui.text.formatting import lines, small
from bot.ui.text.language import Language
from engine.advice import Hint, Reason
from engine.codes.digits import Mode
from engine.deduction.findings import matches
from engine.steps import Claim, Finding
from engine.targets import TargetView
from engine.targets.code import CodeView
from engine.targets.word import WordView

_COUNTED_ANSWERS = 3
"""While nothing is certain, a hint says what so many of the latest scores count."""


def confirm_hint(t: Language, game_id: int) -> Post:
    show = button(t("Show hint"), ids.ShowHint(game_id), style=ButtonStyle.primary)
    text = t("With a hint, this game earns no points. Show it?")
    return note(text, show, button(t("Cancel"), ids.Cancel()))


def outdated_hint(t: Language, game_id: int) -> Post:
    text = t("The game has moved on since that hint. Press **Hint** for a new one.")
    return note(text, button(t("Hint"), ids.Hint(game_id)))


def hint(t: Language, game_id: int, target: TargetView, advice: Hint, step: int = 0) -> Post:
    """Word one step of a hint. It has Guess, as on a phone it can push the board out of sight."""
    count, step = advice.possible, paging.within(step, len(advice.findings))
    above = "💡 " + by_secret(
        target.rules,
        code=t.plural(
            "Only {count} code is still possible.", "{count} codes are still possible.", count
        ),
        codeword=t.plural("Only {count} word still fits.", "{count} words still fit.", count),
    )
    below, middle = _suggestion(t, target, advice), None
    if advice.findings:
        room = paging.NOTE_ROOM - paging.width(f"{above}\n\n\n\n{below}")
        middle = _finding(t, advice.findings[step], count, room)
    elif isinstance(target, CodeView) and count > 1:
        middle = _what_answers_count(t, target)
    buttons = [button(t("Guess"), ids.OpenGuess(game_id), style=ButtonStyle.primary)]
    if step:
        buttons.append(button(t("Previous"), ids.ShowHint(game_id, target.used, step - 1)))
    if step + 1 < len(advice.findings):
        buttons.append(button(t("Next step"), ids.ShowHint(game_id, target.used, step + 1)))
    return note("\n\n".join(filter(None, [above, middle, below])), *buttons)


def secrets_left(t: Language, listed: Sequence[str], count: int) -> str:
    """List the `count` secrets that fit, and count those of them that are not `listed`."""
    named = [f"`{secret}`" for secret in listed]
    if unnamed := count - len(listed):
        named.append(
            t.plural("{count} rare or off-limits word", "{count} rare or off-limits words", unnamed)
        )
    return ", ".join(named)


def _finding(t: Language, finding: Finding, count: int, room: int) -> str:
    """A fact with its reasoning or, if it has none that fits in `room`, alone."""
    overlooked = t("Your last guess went against this.") if finding.overlooked else None
    fact = " ".join(filter(None, [f"**{_claim(t, finding.fact)}**", overlooked]))
    known = known_so_far(t, finding.known) + "\n" if finding.known else None
    reasoned = lines(known, fact, reasoning(t, finding.reasoning))
    if finding.reasoning and paging.width(reasoned) <= room:
        return reasoned
    alone = t("That is so in all {count} codes that still fit.", count=count)
    if count == 1:
        alone = t("That is so in the only code that still fits.")
    return lines(fact, alone)


def _claim(t: Language, claim: Claim) -> str:
    if claim.position:
        return t("{digit} is in position {position}.", digit=claim.digit, position=claim.position)
    if claim.is_in:
        return t("{digit} is in the code.", digit=claim.digit)
    return t("{digit} is not in the code.", digit=claim.digit)


def _what_answers_count(t: Language, target: CodeView) -> str:
    """Say how many of the code's symbols the latest guesses have, and where the others are."""
    mode, said = target.rules.mode, []
    left = [digit for digit in mode.traits.alphabet if digit not in target.ruled_out]
    counted = 1 if mode is Mode.CLUES else _COUNTED_ANSWERS  # clues say the rest themselves
    for guess, answer in target.history[-counted:]:
        has, others = matches(answer), [digit for digit in left if digit not in guess]
        fields = {"code": guess, "has": has, "digits": _digits(t, others)}
        if mode is Mode.PEGS:
            said.append(t("`{code}` matches {has} of the code's 4 pegs.", **fields))
        elif has == len(guess):
            said.append(
                t("`{code}` has all of the code's digits. Only their order is left.", **fields)
            )
        elif not has:
            said.append(
                t("`{code}` has none of the code's digits, so all are among {digits}.", **fields)
            )
        else:
            said.append(
                t.plural(
                    "`{code}` has {has} of the code's digits, so {count} more is among {digits}.",
                    "`{code}` has {has} of the code's digits, so {count} more are among {digits}.",
                    len(guess) - has,
                    **fields,
                )
            )
    return lines(*said)


def _digits(t: Language, digits: Sequence[str]) -> str:
    """List digits in rising order, as "4 to 9" if they are a run."""
    if len(digits) > 2 and int(digits[-1]) - int(digits[0]) == len(digits) - 1:
        return t("{first} to {last}", first=digits[0], last=digits[-1])
    return t.listing(digits)


def _suggestion(t: Language, target: TargetView, advice: Hint) -> str:
    """The guess to try, why, and the secrets that fit. Discord's spoilers each keep to a line."""
    count = advice.possible
    if isinstance(target, WordView):
        why = [_why_this_word(t, target, advice)]
    elif count == 1:
        why = [t("It fits every answer.")]
    elif target.left == 1:
        why = [t("It is your last guess, with 1 chance in {count}.", count=count)]
    else:
        why = []
    if count > 1 and target.left != 1:
        worst = t.plural(
            "Whatever answer it gets, at most {count} will be left.",
            "Whatever answer it gets, at most {count} will be left.",
            advice.worst,
        )
        why.append(worst)
    if count > 1 and advice.optimal:
        why.append(t("It is optimal."))
    listed = None
    if advice.listed and advice.listed != (advice.guess,) * count:
        listed = t(
            "Still possible: {secrets}", secrets=f"||{secrets_left(t, advice.listed, count)}||"
        )
    guess = t("Try {guess} (tap to see)", guess=f"||`{written(advice.guess)}`||")
    return lines(guess, small(" ".join(why)), listed)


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
