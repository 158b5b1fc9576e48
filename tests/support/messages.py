"""Reading a message as a player would, whichever library's object it comes in."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import category, east_asian_width

from bot.ui.parts.components import Post


def components(message: Any) -> Iterator[dict[str, Any]]:
    """Every component of a message, nested ones too, as Discord's JSON."""
    if isinstance(message, Post):
        top = message.view.to_components() if message.view else []
    elif isinstance(message, dict):
        top = [*(message.get("components") or ()), *filter(None, [message.get("accessory")])]
    else:
        top = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
    for component in top:
        yield component
        yield from components(component)


def text(message: Any) -> str:
    content = message.get("content") if isinstance(message, dict) else message.content
    shown = [c["content"] for c in components(message) if c["type"] == 10]
    return "\n".join(filter(None, [content, *shown]))


def word_count(message: Any) -> int:
    """How many words and numbers a message has, apart from its buttons."""
    shown = re.sub(r"<t:\d+:R>", "in 15 minutes", text(message))
    return sum(any(map(str.isalnum, word)) for word in shown.split())


def buttons(message: Any) -> dict[str, dict[str, Any]]:
    """The message's buttons by label."""
    return {c["label"]: c for c in components(message) if c["type"] == 2}


def pieces(shown: str) -> int:
    """How many pieces of markdown a phone counts in a text. It cuts the text at the 200th."""
    shown, spans = re.subn(r"`[^`]+`", "", re.sub(r"\\.", "", shown))
    marked = re.findall(r"(?m)^(?:#+|-#|-) |<(?:t:|@|#)|\]\(", shown)
    emoji = [c for c in shown if c == "\ufe0f" or (category(c), east_asian_width(c)) == ("So", "W")]
    return spans + (shown.count("**") + shown.count("||")) // 2 + len(marked) + len(emoji)


def assert_fits(post: Post) -> None:
    """Discord's limits, which discord.py does not all enforce. An emoji may count as two."""
    found = list(components(post))
    ids = [c["custom_id"] for c in found if "custom_id" in c]
    assert len(text(post).encode("utf-16-le")) // 2 <= (2000 if post.content else 4000)
    assert len(found) <= 40
    assert all(pieces(c["content"]) < 200 for c in found if c["type"] == 10)
    assert pieces(post.content or "") < 200
    assert len(ids) == len(set(ids))
    assert all(len(each) <= 100 for each in ids)
    assert all(len(label) <= 80 for label in buttons(post))
    assert all(len(c["components"]) <= 5 for c in found if c["type"] == 1)


def assert_form_fits(form: Any) -> None:
    assert len(form.title) <= 45
    assert len(form.custom_id) <= 100
    labels = [part for part in form.to_components() if "label" in part]
    assert 1 <= len(labels) <= len(form.to_components()) <= 5
    assert all(len(label["label"]) <= 45 for label in labels)
    assert all(len(label.get("description", "")) <= 100 for label in labels)
    parts = form.to_components()
    typed_in = [part for part in labels if part["component"]["type"] == 4]
    assert typed_in[:1] in ([], parts[:1]), "a phone opens its keyboard only for a first field"
    assert all(pieces(part.get("content", "")) < 200 for part in parts)
    assert len(form_text(form).encode("utf-16-le")) // 2 <= 4000


def form_text(form: Any) -> str:
    """What a form shows beside its fields."""
    return "\n".join(part.get("content", "") for part in form.to_components()).strip()
