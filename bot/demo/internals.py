"""Every reach into SimCord beyond its documented API. Check each before raising its pin."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.preview import _messages


def name_the_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


def the_bot(env: simcord.Env) -> simcord.UserHandle:
    """The bot as a command's `member`."""
    return simcord.UserHandle(env, env.backend.bot_user)


def whisper(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewer: simcord.MemberActor | simcord.UserHandle,
    text: str,
) -> None:
    """Post as the bot for one viewer only, by posing as the answer to a press of theirs."""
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
    """Give `take` the wanted lines that a viewer sends from a page, in place of posting them."""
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
    """Whether a page's action is under way. That page is redrawn when it ends."""
    return env._operation_task is not None


def redraw(page: simcord.Preview) -> None:
    """Show the world as it is now.

    SimCord's own `refresh` first waits for the bot to be idle. It turns clicks away meanwhile, and
    fails if the bot is slow.
    """
    page._publish_message_pages(reason="refresh")


def watch_for_news(env: simcord.Env, page: simcord.Preview) -> Callable[[], bool]:
    """Give a test for whether a page needs redrawing, as a needless redraw loses the next click.

    It does if the bot has done anything since it was last drawn, or if an action timed out, after
    which SimCord takes no other.
    """
    shown, publish = 0, page._publish

    def noting(*args: Any, **kwargs: Any) -> Any:
        nonlocal shown
        shown = len(env.http_requests)
        return publish(*args, **kwargs)

    page._publish = noting  # type: ignore[method-assign]
    return lambda: any(
        len(env.http_requests) != shown or tab.status == "stale" for tab in page._pages.values()
    )
