"""The pieces that every message is built from.

Each view counts as finished when it is sent. discord.py then keeps no copy of it, and clicks reach
only the router, which works the same before and after a restart.

Components are written as Discord's own JSON. discord.py's builders link every item to its view
and back, and making and collecting those slows every guess.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.ui.ids import Id

Component = dict[str, Any]
Button = Component

BUTTONS_PER_ROW, MOST_COMPONENTS = 5, 40
_KEPT_COMPONENTS = 5  # for a card's frame, and the buttons and the ping that it may get later
_MOST_PIECES = 150
"""Pieces of markdown in one text display. A phone cuts the text at its 200th, without a word."""
_PIECE = re.compile(
    r"`[^`\n]+`|\*\*(?=[^*\n]+\*\*)|\|\||<[@#t]|\]\(|^[#-]"
    r"|[\u20e3\u2300-\u23ff\u25b6\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]",
    re.MULTILINE,
)
"""Finds each code span, bold run, spoiler, mention, time, link, heading, list item and emoji."""
BLUE, GREEN, RED, GOLD, GREY = 0x5865F2, 0x23A55A, 0xDA373C, 0xF0B232, 0x80848E


@dataclass(frozen=True, slots=True)
class Post:
    """A message to send. It pings nobody but the users in `pings`."""

    content: str | None = None
    view: ui.View | ui.LayoutView | None = None
    pings: tuple[int, ...] = ()
    file: discord.File | None = None

    def for_send(self) -> dict[str, Any]:
        given = {"content": self.content, "view": self.view, "file": self.file}
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user_id) for user_id in self.pings]
        return {k: v for k, v in given.items() if v is not None} | {"allowed_mentions": mentions}

    def for_edit(self) -> dict[str, Any]:
        # An edit forgets the message's allowed mentions unless they are repeated.
        fields = {"view": self.view, "allowed_mentions": discord.AllowedMentions.none()}
        return fields if self.content is None else fields | {"content": self.content}


def button(
    label: str,
    asks: Id,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return {
        "type": ComponentType.button.value,
        "label": label,
        "custom_id": str(asks),
        "style": style.value,
        "disabled": disabled,
    }


def select(custom_id: str, options: Mapping[str, str], chosen: str) -> Component:
    """A list to pick one thing from. `options` has the label of each value."""
    listed = [
        {"label": label, "value": value, "default": value == chosen}
        for value, label in options.items()
    ]
    return {"type": ComponentType.string_select.value, "custom_id": custom_id, "options": listed}


def channel_select(
    asks: Id, placeholder: str, types: Iterable[discord.ChannelType], chosen: int | None
) -> Component:
    """A list of the server's channels of these types, to pick one from or none."""
    return {
        "type": ComponentType.channel_select.value,
        "custom_id": str(asks),
        "placeholder": placeholder,
        "channel_types": [each.value for each in types],
        "min_values": 0,
        "default_values": [{"id": str(chosen), "type": "channel"}] if chosen else [],
    }


def paragraph(text: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": text}


def paragraphs(text: str, most: int) -> list[Component]:
    """A text in as many displays, up to `most`, as a phone needs in order to show all of it."""
    if _is_shown_whole(text):
        return [paragraph(text)]
    groups: list[list[str]] = [[]]
    room = _MOST_PIECES
    for line in text.split("\n"):
        pieces = len(_PIECE.findall(line))
        if pieces > room and any(groups[-1]) and len(groups) < most:
            groups.append([])
            room = _MOST_PIECES
        groups[-1].append(line)
        room -= pieces
    return [paragraph("\n".join(group)) for group in groups]


def _is_shown_whole(text: str) -> bool:
    return len(_PIECE.findall(text)) <= _MOST_PIECES


def beside(text: str, item: Button) -> Component:
    return {"type": ComponentType.section.value, "components": [paragraph(text)], "accessory": item}


def flattened(components: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for each in components:
        yield each
        yield from flattened(each.get("components", ()))
        if "accessory" in each:
            yield each["accessory"]


def rows(*groups: Sequence[Button]) -> list[Component]:
    """Rows of buttons. Each group of buttons, or each list to pick from, begins a new row."""
    return [
        {"type": ComponentType.action_row.value, "components": buttons[at : at + BUTTONS_PER_ROW]}
        for buttons in groups
        for at in range(0, len(buttons), BUTTONS_PER_ROW)
    ]


def card(text: str, buttons: Sequence[Button] = (), colour: int = BLUE) -> Post:
    """A Components V2 layout: text, then rows of buttons, in a coloured frame."""
    return layout([paragraph(text), *rows(buttons)], colour)


def layout(parts: list[Component], colour: int = BLUE) -> Post:
    """A card of these parts, with any text that a phone would cut split into several."""
    split: list[Component] = []
    for at, part in enumerate(parts):
        if "content" in part and not _is_shown_whole(part["content"]):
            others = len([*flattened(split + parts[at + 1 :])]) + _KEPT_COMPONENTS
            split += paragraphs(part["content"], MOST_COMPONENTS - others)
        else:
            split.append(part)
    frame = {"type": ComponentType.container.value, "components": split, "accent_color": colour}
    return Post(view=_Layout(frame))


def with_buttons(post: Post, *more: Button) -> Post:
    """A card with more buttons after its last one."""
    if not more:
        return post
    assert post.view
    [frame] = post.view.to_components()
    parts = list(frame["components"])
    is_row = parts[-1]["type"] == ComponentType.action_row.value
    last_row = parts.pop()["components"] if is_row else []
    return layout([*parts, *rows([*last_row, *more])], frame["accent_color"])


def headed(post: Post, text: str, pings: tuple[int, ...]) -> Post:
    """A card with a line above its frame, whose mentions ping these users."""
    assert post.view
    return Post(view=_Layout(paragraph(text), *post.view.to_components()), pings=pings)


def unchanged(message: discord.Message) -> Post:
    """A message as it stands. Editing it to this takes a viewer's pick off its lists."""
    parts: list[Any] = [each.to_dict() for each in message.components]
    return Post(view=(_Layout if message.flags.components_v2 else _Buttons)(*parts))


def note(text: str, *buttons: Button, pings: tuple[int, ...] = ()) -> Post:
    """A plain message. Unlike a card, it shows in a phone's notification."""
    return Post(text, _Buttons(*rows(list(buttons))) if buttons else None, pings)


def note_in_rows(text: str, *groups: Sequence[Button]) -> Post:
    """A plain message in which each group of buttons begins a row."""
    return Post(text, _Buttons(*rows(*groups)))


class _Prebuilt:
    """Implements the few parts of a view that discord.py reads in order to send it.

    It skips the view's `__init__`, which makes system calls. Check it when upgrading discord.py.
    """

    timeout: Any = None

    def __init__(self, *parts: Component) -> None:
        self._parts = list(parts)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def to_components(self) -> list[Component]:
        return self._parts

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class Form(_Prebuilt, ui.Modal):
    """A pop-up of text and labelled fields."""

    def __init__(self, title: str, custom_id: str, *parts: Component) -> None:
        super().__init__(*parts)
        self.title, self.custom_id = title, custom_id


class _Layout(_Prebuilt, ui.LayoutView):
    def has_components_v2(self) -> bool:
        return True


class _Buttons(_Prebuilt, ui.View):
    def has_components_v2(self) -> bool:
        return False
