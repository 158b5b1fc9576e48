"""The permissions that the bot needs to post in a channel. Answering an interaction needs none."""

import discord

from bot.delivery.reply import Reply
from bot.ui.parts.menu import SOLO_GAMES, Entry, offered_in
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
CANNOT_POST_SCORES = N_(
    "I can't post your scores here: I lack {permissions}. "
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


def require_can_post(
    t: Language, granted: discord.Permissions, refusal: str, *, in_thread: bool = False
) -> None:
    """Refuse, naming what is missing, unless the bot may view a channel and send to it."""
    missing = [] if granted.view_channel else [t.within("Discord permission", "View Channel")]
    if in_thread and not granted.send_messages_in_threads:
        missing.append(t.within("Discord permission", "Send Messages in Threads"))
    if not in_thread and not granted.send_messages:
        missing.append(t.within("Discord permission", "Send Messages"))
    if missing:
        raise Refusal(refusal, permissions=t.listing(missing))


def on_offer(reply: Reply) -> frozenset[Entry]:
    """The entries of the menu that work for this player, where they are."""
    actor = reply.actor
    offered = set(offered_in(actor.destination))
    if not actor.may_send:
        offered -= {*SOLO_GAMES, Entry.DUEL, Entry.RACE}
    try:
        require_can_post_here(reply, CANNOT_PING)
    except Refusal:
        offered -= {Entry.DUEL, Entry.RACE}
    return frozenset(offered)


def require_servers_app(reply: Reply) -> None:
    """Refuse a button for the daily, a race or standings on a server that has removed the app."""
    if not reply.actor.destination.is_ranked:
        require_member(reply)


def require_can_post_here(reply: Reply, refusal: str) -> None:
    if not reply.actor.destination.can_post or reply.actor.destination.is_bots_dm:
        return  # the bot only answers there, or it is a DM, which has no permissions
    require_member(reply)
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    require_can_post(reply.t, reply.interaction.app_permissions, refusal, in_thread=in_thread)
