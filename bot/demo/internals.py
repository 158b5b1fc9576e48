"""Helpers that use parts of SimCord which it does not document, as `page.py` does too.

Check each of them before raising SimCord's pin.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.components import _SELECT_TYPES, walk_components
from simcord.preview import _messages


def name_the_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


def the_bot(env: simcord.Env) -> simcord.UserHandle:
    """Return the bot's user, so that a player can name it in a command's `member` option."""
    return simcord.UserHandle(env, env.backend.bot_user)


def whisper(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewer: simcord.MemberActor | simcord.UserHandle,
    text: str,
) -> None:
    """Post a message from the bot that only one viewer sees.

    Only the answer to an interaction can be private, so the message poses as one.
    """
    env.backend.create_message(
        channel.id,
        env.backend.bot_user.id,
        text,
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={
            "id": str(env.backend.snowflake()),
            "type": discord.InteractionType.component.value,
            "user": serializers.user_payload(env.backend.get_user(viewer.id)),
            "authorizing_integration_owners": {},
        },
        broadcast=False,
    )


def divert_lines(
    viewer: simcord.MemberActor | simcord.UserHandle,
    is_wanted: Callable[[str], bool],
    take: Callable[[str], Awaitable[discord.Message]],
) -> None:
    """When a viewer sends a line that passes `is_wanted`, call `take` instead of posting it."""
    method = "send" if isinstance(viewer, simcord.MemberActor) else "send_dm"
    post: Callable[..., Awaitable[discord.Message]] = getattr(viewer, method)

    async def diverted(*args: Any, **kwargs: Any) -> discord.Message:
        line = args[-1]
        return await (take(line) if is_wanted(line) else post(*args, **kwargs))

    setattr(viewer, method, diverted)


@contextmanager
def naming_in_dms(channel: simcord.ChannelHandle) -> Iterator[None]:
    """Show mentions of this channel by its name. In a DM, SimCord would show its id."""
    original = _messages._markdown_context

    def knowing_it(*args: Any, **kwargs: Any) -> dict[str, Any]:
        context = original(*args, **kwargs)
        context["channels"][str(channel.id)] = channel.name
        return context

    _messages._markdown_context = knowing_it
    try:
        yield
    finally:
        _messages._markdown_context = original


def catch_up_with_real_time(env: simcord.Env) -> None:
    """Move the simulated clock to now. SimCord's own `advance_time` would block clicks."""
    env.backend.clock.advance(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))


def allow_another_page(env: simcord.Env) -> None:
    """Make SimCord forget its last page, as it otherwise serves only one at a time."""
    env._preview = None


def is_busy(env: simcord.Env) -> bool:
    """Say whether SimCord is still handling a click or a message from any tab."""
    return env._operation_task is not None


def accept_late_clicks(page: simcord.Preview) -> None:
    """Take a click that crosses with a redraw, as Discord does. SimCord would drop it."""
    act = page._action

    async def as_if_up_to_date(tab_id: Any, body: Any) -> Any:
        if (tab := page._pages.get(tab_id)) and isinstance(body, dict):
            body = body | {"published_revision": tab.revision}
        return await act(tab_id, body)

    page._action = as_if_up_to_date  # type: ignore[method-assign, assignment]


def jump_to_answers(page: simcord.Preview) -> None:
    """When an action adds a message, bring a tab that shows earlier ones back to the newest."""
    act = page._action

    def newest(tab: Any) -> int:
        return page.channel.history(viewer=tab.viewer)[-1].id

    async def act_and_jump(tab_id: Any, body: Any) -> Any:
        tab = page._pages.get(tab_id)
        if tab is None or tab.window_end_id is None:
            return await act(tab_id, body)
        before, receipt = newest(tab), await act(tab_id, body)
        if newest(tab) > before:
            tab.window_end_id = None
            page._publish(tab, reason="navigation")
        return receipt

    page._action = act_and_jump  # type: ignore[method-assign, assignment]


def reset_selects_on_edit(env: simcord.Env) -> None:
    """Make an edit reset a message's select menus for every viewer, as Discord's apps do.

    The page remembers what each menu shows under the menu's number, so an edit renumbers them.
    """
    edit, numbers = env.backend.edit_message, count(1000)

    def edit_and_renumber(*args: Any, **kwargs: Any) -> Any:
        message = edit(*args, **kwargs)
        for each in walk_components(message.components):
            if each["type"] in _SELECT_TYPES:
                each["id"] = next(numbers)
        return message

    env.backend.edit_message = edit_and_renumber  # type: ignore[method-assign]


def keep_up_to_date(env: simcord.Env, page: simcord.Preview) -> Callable[[], None]:
    """Return a function that redraws those browser tabs of a page that are out of date.

    SimCord redraws only the tab in which a button was pressed. Any other tab is out of date once
    the bot has called Discord since that tab was drawn. So is a tab whose action timed out, which
    takes no other until it is redrawn. SimCord's own `refresh` will not do: it turns clicks away
    while it waits for the bot to be idle, and fails if the bot is slow.
    """
    calls_when_drawn: dict[str, int] = {}
    draw = page._publish

    def draw_and_note(tab: Any, **kwargs: Any) -> None:
        calls_when_drawn[tab.id] = len(env.http_requests)
        draw(tab, **kwargs)

    def redraw() -> None:
        for tab in list(page._pages.values()):
            if calls_when_drawn.get(tab.id) != len(env.http_requests) or tab.status == "stale":
                draw_and_note(tab, reason="refresh")

    page._publish = draw_and_note  # type: ignore[method-assign, assignment]
    return redraw
