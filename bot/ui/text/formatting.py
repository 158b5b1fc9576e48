"""Seats, times and lines as Discord shows them, and the quantities that many messages share."""

from bot.play.views import GameView
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.kinds import Holder

BOT_NAME = "Codebreaker"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def raw_name(t: Language, game: GameView, seat: int) -> str:
    match game.seats[seat].holder:
        case Holder.PERSON:
            return game.seats[seat].name
        case Holder.COMPUTER:
            return BOT_NAME
        case Holder.FORMER:
            return t("A former player")
        case Holder.NOBODY:
            return t("Anybody")


def name_of(t: Language, game: GameView, seat: int) -> str:
    return escape(raw_name(t, game, seat))


def when(moment: float | None) -> str:
    """A countdown that each reader's Discord keeps up to date."""
    return f"<t:{int(moment or 0)}:R>"


def lines(*parts: str | None) -> str:
    """Join the parts with newlines, skipping any that is empty or None."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    """Join the parts with middle dots, skipping any that is empty or None."""
    return " · ".join(filter(None, parts))


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def numbered(number: int) -> str:
    """A guess's number. Its dot is escaped, or Discord would make a list of the lines after it."""
    return f"{number}\\."


def guesses(t: Language, count: int) -> str:
    return t.plural("{count} guess", "{count} guesses", count)


def points(t: Language, count: int) -> str:
    return t.plural("{count} point", "{count} points", count)


def solved(t: Language, count: int) -> str:
    return t.plural("{count} puzzle in a row", "{count} puzzles in a row", count)


def daily_streak(t: Language, days: int) -> str:
    return "🔥 " + t.plural("Streak: {count} day", "Streak: {count} days", days)
