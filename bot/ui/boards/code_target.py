"""How the guesses at a code look."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.ui.parts import paging
from bot.ui.text.formatting import dotted, lines, numbered, small
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.codes.digits import Mode
from engine.codes.scoring import Answer, Clue, Score
from engine.targets import Rules
from engine.targets.code import CodeRules, CodeView
from engine.targets.modes import AnyMode

FEWEST_SHOWN = 50
CLUES_BESIDE_GUESS = 6
"""The most clues that fit beside a guess on a phone. A longer row gets a line of its own."""

_CLUE_MARKS = {Clue.CORRECT: "🟩", Clue.MISPLACED: "🟡", Clue.WRONG: "❌"}
_KEYCAP = "\ufe0f\u20e3"  # makes a digit an emoji, which is as wide as a clue in every font


def marks(answer: Answer) -> str:
    """An answer as text: a score such as `2.2`, or an emoji for each clue."""
    return str(answer) if isinstance(answer, Score) else "".join(_CLUE_MARKS[c] for c in answer)


def in_sentence(guess: str, answer: Answer) -> str:
    """An answer for use in a sentence. Each clue is beside its digit, as the line may wrap."""
    if isinstance(answer, Score):
        return str(answer)
    return " ".join(
        f"{digit}\u2060{mark}" for digit, mark in zip(guess, marks(answer), strict=True)
    )


def entries(target: CodeView, guessers: Sequence[str] = ()) -> list[str]:
    """Each guess with its number, its answer and, if given, the name of its guesser."""
    mode, latest = target.rules.mode, 0 if target.solved else target.used
    named = zip(target.history, [*map(escape, guessers)] or [""] * target.used, strict=True)
    return [
        entry(mode, number, guess, answer, name, number == latest)
        for number, ((guess, answer), name) in enumerate(named, start=1)
    ]


def latest(
    t: Language, target: CodeView, guessers: Sequence[str], room: int, most: int | None = None
) -> tuple[str, bool]:
    """As many of the latest guesses as fit, and whether that is all of them."""
    shown = entries(target, guessers)
    count = paging.fitting(shown[::-1][:most], room)
    if guessers and count < min(FEWEST_SHOWN, target.used):
        return latest(t, target, (), room)[0], False  # All guesses has the names
    if hidden := target.used - count:
        earlier = t.plural(
            "{count} earlier guess not shown", "{count} earlier guesses not shown", hidden
        )
        return lines(small(earlier), *shown[hidden:]), False
    return "\n".join(shown), True


def pictured(mode: AnyMode, code: str) -> str:
    """A code of pegs as their emoji. Empty for any other secret."""
    pictures = _pictures(mode)
    return "".join(pictures[symbol] for symbol in code) if pictures else ""


def key(rules: Rules) -> str:
    """The line that says which digit stands for which peg. Empty in any other mode."""
    return " ".join(f"{digit}{emoji}" for digit, emoji in _pictures(rules.mode).items())


def _pictures(mode: AnyMode) -> Mapping[str, str]:
    return mode.traits.pictures if isinstance(mode, Mode) else {}


def shape(t: Language, rules: CodeRules) -> str:
    """Describe a code, as in "4 different digits"."""
    match rules.mode:
        case Mode.SCORE | Mode.CLUES:
            return t("{digits} different digits", digits=rules.digits)
        case Mode.PEGS:
            return t("4 pegs from 1 to 6, repeats allowed")


def legend(t: Language, target: CodeView) -> str:
    """The line that explains an answer. It uses the latest score or, before any, an example."""
    match target.rules.mode:
        case Mode.SCORE | Mode.PEGS:
            score = target.history[-1][1] if target.history else Score(2, 1)
            assert isinstance(score, Score)
            return _meaning(t, score)
        case Mode.CLUES:
            return t("🟩\u00a0correct · 🟡\u00a0misplaced · ❌\u00a0wrong")


def _meaning(t: Language, score: Score) -> str:
    fields = {"score": str(score), "exact": score.exact, "misplaced": score.misplaced}
    if score.exact and score.misplaced:
        return t(
            "{score} means {exact} in the right place, and {misplaced} more elsewhere.", **fields
        )
    if score.exact:
        return t("{score} means {exact} in the right place, and no other match.", **fields)
    if score.misplaced:
        return t.plural(
            "{score} means {count} match, but in the wrong place.",
            "{score} means {count} matches, but none in the right place.",
            score.misplaced,
            score=str(score),
        )
    return t("{score} means that nothing in that guess is in the code.", **fields)


def known(t: Language, target: CodeView) -> str | None:
    """The digits that are ruled out and those not yet tried, as far as there are any."""
    if not target.used:
        return None
    out, untried = (" ".join(digits) for digits in (target.ruled_out, target.untried))
    return lines(
        out and t("Ruled out: {digits}", digits=out),
        untried and t("Not tried: {digits}", digits=untried),
    )


@lru_cache(maxsize=4096)  # each move shows the earlier ones again; this saves 4% of a guess's time
def entry(mode: Mode, number: int, guess: str, answer: Answer, name: str, latest: bool) -> str:
    """One guess with its answer and its guesser's name, which must be escaped already.

    A long row of clues stands over its digits if it is `latest`.
    """
    beside = dotted(pictured(mode, guess), name)
    start, by = f"{numbered(number)} `{guess}`", f" · {beside}" if beside else ""
    if isinstance(answer, Score):
        return f"{start} **{answer}**{by}"
    if len(answer) > CLUES_BESIDE_GUESS:
        digits = "\n" + "".join(digit + _KEYCAP for digit in guess) if latest else ""
        return f"{start}\n{marks(answer)}{digits}{by}"
    return f"{start} {marks(answer)}{by}"
