"""The permissions that the bot needs to post in a channel. Answering an interaction needs none."""

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.delivery.reply import Reply
from bot.play.places import Closed
from bot.ui.parts.menu import Entry, offered_in
from bot.ui.text.language import Language
from engine.errors import Refusal
from engine.phrases import N_

INVITE = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)


CANNOT_PING = N_(
    "I can't post turn notices here: I lack {permissions}. "
    "Have a manager allow that, or use another channel."
)
CANNOT_RUN_RACE = N_(
    "I can't keep a race's card up to date here: I lack {permissions}. "
    "Have a manager allow that, or use another channel."
)
CANNOT_POST_THERE = N_(
    "I can't post in that channel: I lack {permissions}. "
    "Have a manager allow that, or use another channel."
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE)


def user_install_link(application_id: int) -> str:
    """The link with which a player adds the app to their own account."""
    scopes = ["applications.commands"]
    return f"{discord.utils.oauth_url(application_id, scopes=scopes)}&integration_type=1"


def require_member(reply: Reply) -> None:
    if not reply.actor.bot_is_member:
        raise Refusal(
            "I was added to this server without my bot user, so I can't post here on my own. "
            "Ask a manager to invite me with this link: <{link}>",
            link=invite_link(reply.interaction.application_id),
        )


def may_send(granted: discord.Permissions, channel: object) -> bool:
    """Whether these permissions allow a message in a channel. A thread has one of its own."""
    in_thread = isinstance(channel, discord.Thread)
    return granted.send_messages_in_threads if in_thread else granted.send_messages


def may_post(granted: discord.Permissions, channel: object) -> bool:
    return granted.view_channel and may_send(granted, channel)


def require_can_post_in(reply: Reply, channel: AppCommandChannel | AppCommandThread) -> None:
    """Refuse a channel, thread or forum that a manager picked, unless the bot may post there."""
    require_member(reply)
    is_thread = isinstance(channel, AppCommandThread)
    found = channel.parent if isinstance(channel, AppCommandThread) else channel.resolve()
    granted = found.permissions_for(found.guild.me) if found else discord.Permissions.none()
    in_thread = is_thread or channel.type is discord.ChannelType.forum
    if missing := _missing(reply.t, granted, in_thread=in_thread):
        raise Refusal(CANNOT_POST_THERE, permissions=missing)
    # Discord tells the bot of a private thread only once it has been added to it.
    is_outside = channel.type is discord.ChannelType.private_thread and not channel.resolve()
    if isinstance(channel, AppCommandThread) and (channel.locked or is_outside):
        raise Refusal("I can't post in that thread. Unlock it, or mention me there to let me in.")


def on_offer(reply: Reply) -> frozenset[Entry]:
    """The entries of the menu that this player's permissions, and the bot's, allow here.

    Outside the games channel Duel and Race are still offered, as their refusal links to it.
    """
    actor = reply.actor
    can_run = actor.bot_is_member or not actor.destination.can_post
    offered = offered_in(actor.destination)
    return offered if can_run and actor.is_permitted else offered - {Entry.DUEL, Entry.RACE}


def require_servers_app(reply: Reply) -> None:
    """Refuse a button for the daily, a race or standings on a server that has removed the app."""
    if not reply.actor.destination.is_ranked:
        require_member(reply)


def require_can_post_here(reply: Reply, refusal: str) -> None:
    if not reply.actor.destination.can_post or reply.actor.destination.is_bots_dm:
        return  # the bot only answers there, or it is a DM, which has no permissions
    require_member(reply)
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    if missing := _missing(reply.t, reply.interaction.app_permissions, in_thread=in_thread):
        raise Closed(refusal, permissions=missing)


def _missing(t: Language, granted: discord.Permissions, *, in_thread: bool) -> str | None:
    """Name the permissions that the bot lacks to view a channel and send to it."""
    missing = [] if granted.view_channel else [t.within("Discord permission", "View Channel")]
    if in_thread and not granted.send_messages_in_threads:
        missing.append(t.within("Discord permission", "Send Messages in Threads"))
    if not in_thread and not granted.send_messages:
        missing.append(t.within("Discord permission", "Send Messages"))
    return t.listing(missing) if missing else None
