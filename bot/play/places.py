"""Where a member may have the bot post for a whole channel to see. Such a place is open to them."""

from bot.play.runner import Actor, Tx
from bot.store import servers
from bot.store.servers import ChannelKind, GamesChannel
from engine.errors import Offer, Refusal
from engine.phrases import N_

NOT_COVERED = N_("A manager keeps public games out of this channel.")
MAY_NOT_SEND = N_("You can't send messages in this channel, so I can't post here for you.")
MAY_NOT_COMMAND = N_("You can't use commands in this channel, so I can't post here for you.")
BOT_MAY_NOT_SEND = N_("I'm not allowed to post in this channel.")


class Closed(Refusal):
    """Nothing public may start here. The answer adds a link to the games channel, if it helps."""

    games_channel: int | None = None

    def __init__(self, why: str, **fields: object) -> None:
        super().__init__(why, offers=Offer.PLAY | Offer.PUZZLE | Offer.DAILY, **fields)


def is_open(tx: Tx, actor: Actor) -> bool:
    return _why_closed(tx, actor) is None


def require_open(tx: Tx, actor: Actor) -> None:
    if why := _why_closed(tx, actor):
        raise Closed(why)


def may_send(actor: Actor) -> bool:
    """Whether the actor may both send messages and use commands where they are."""
    return _why_muted(actor) is None


def require_may_send(actor: Actor) -> None:
    """Keep a member from having the bot post for them where they may not post themselves."""
    if why := _why_muted(actor):
        raise Closed(why)


def games_channel(tx: Tx, server_id: int) -> int | None:
    """The id of a server's games channel, forum or category, unless it has none or has lost it."""
    chosen = servers.load(tx.db, server_id).games_channel
    return chosen.id if chosen and chosen.kind is not ChannelKind.DELETED else None


def where_else(tx: Tx, actor: Actor) -> int | None:
    """The games channel to send the actor to, unless they are in it."""
    channel_id = games_channel(tx, actor.server_id)
    return None if channel_id in (actor.channel_id, *actor.parent_ids) else channel_id


def _why_closed(tx: Tx, actor: Actor) -> str | None:
    if not actor.destination.in_server:
        return None
    if not _covers(servers.load(tx.db, actor.server_id).games_channel, actor):
        return NOT_COVERED
    return _why_muted(actor) or (None if actor.bot_may_send else BOT_MAY_NOT_SEND)


def _why_muted(actor: Actor) -> str | None:
    if not actor.may_send:
        return MAY_NOT_SEND
    return None if actor.may_use_commands else MAY_NOT_COMMAND


def _covers(chosen: GamesChannel | None, actor: Actor) -> bool:
    return chosen is None or chosen.id in (actor.channel_id, *actor.parent_ids)
