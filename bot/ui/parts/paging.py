"""Lists that outgrow their message: as much as fits, and the rest in private pages."""

from collections.abc import Callable, Sequence

from bot.ui.ids import Id
from bot.ui.parts.components import Button, Post, button, card
from bot.ui.text.language import Language

CARD_ROOM, NOTE_ROOM = 4000, 2000
"""The characters that a card and a plain message hold."""
_LONGEST_PAGE = 50


def width(text: str) -> int:
    """A text's length in UTF-16 units, as Discord may count an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def fitting(entries: Sequence[str], room: int) -> int:
    """How many of the first entries fit, one to a line."""
    for count, entry in enumerate(entries):
        room -= width(entry) + 1
        if room < 0:
            return count
    return len(entries)


def within(number: int | None, pages: int) -> int:
    """The existing page that is nearest to `number` or, with None, the first."""
    return 0 if number is None else max(0, min(number, pages - 1))


def page_buttons(t: Language, number: int, pages: int, to: Callable[[int], Id]) -> list[Button]:
    """The Previous and Next buttons. `to` gives the id that leads to a page, counted from 0."""
    if pages == 1:
        return []
    return [
        button(t("Previous"), to(number - 1), disabled=number == 0),
        button(f"{number + 1} / {pages}", to(number), disabled=True),
        button(t("Next"), to(number + 1), disabled=number == pages - 1),
    ]


def page(
    t: Language, title: str, entries: Sequence[str], number: int | None, to: Callable[[int], Id]
) -> Post:
    pages = []
    while entries:
        count = fitting(entries[:_LONGEST_PAGE], CARD_ROOM - width(title) - len("### \n"))
        pages.append(entries[:count])
        entries = entries[count:]
    number = within(number, len(pages))
    text = "\n".join([f"### {title}", *(pages[number] if pages else ())])
    return card(text, page_buttons(t, number, len(pages) or 1, to))
