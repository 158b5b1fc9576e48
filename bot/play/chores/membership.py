"""Where the bot is, and what follows when a server or a channel is lost."""

from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.chores.outages import Coverage
from bot.play.runner import Tx
from bot.store import boards, jobs, open_games, outbox, servers
from bot.store.servers import ChannelKind, GamesChannel


def reconcile(tx: Tx, coverage: Coverage) -> None:
    """Record which servers the bot has joined or left, on the shards that are connected."""
    for server_id, member in servers.membership(tx.db).items():
        if coverage.shard_is_up(server_id) and member != (server_id in coverage.present):
            servers.set_membership(tx.db, server_id, member=not member, now=tx.now)
            if member:
                for game in lookup.open_games_on(tx, server_id):
                    if game.destination.can_post:
                        lifecycle.stop(tx, game)
                        outbox.remove_of_game(tx.db, game.id, jobs.Ping)


def welcome(tx: Tx, server_id: int, channel_id: int | None, language: str) -> None:
    """Queue a server's one welcome. If it has no channel for that, it is never welcomed."""
    if servers.mark_welcomed(tx.db, server_id) and channel_id:
        language = servers.load(tx.db, server_id).language or language
        tx.queue(jobs.Welcome(server_id, channel_id, language))


def close_channel(tx: Tx, server_id: int, channel_id: int) -> None:
    """Call off the games of a channel in which nobody can play any more, telling nobody."""
    for game_id in open_games.in_channel(tx.db, channel_id):
        lifecycle.stop(tx, lookup.by_id(tx, game_id))
    outbox.remove_in_channel(tx.db, channel_id)
    boards.abandon_in(tx.db, channel_id)
    server = stored = servers.load(tx.db, server_id)
    if server.daily_channel == channel_id:
        server = replace(server, daily_channel=None, next_post_at=None)
    if server.games_channel and server.games_channel.id == channel_id:
        server = replace(server, games_channel=GamesChannel(channel_id, ChannelKind.DELETED))
    if server is not stored:
        servers.save(tx.db, server)
