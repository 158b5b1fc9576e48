"""Showing a board where the bot is not present, and can only answer interactions.

Nothing is sent, edited or removed later, so old boards stay, and each is redrawn when pressed.
"""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bot.delivery.permissions import on_offer
from bot.delivery.reply import MessageGone, Reply, Sent
from bot.play.chores import boards
from bot.play.games import duels
from bot.play.runner import Runner
from bot.play.views import GameView
from bot.ui.boards.any_game import board
from bot.ui.boards.pings import board_that_pings, ping, unseen_by_opponent
from bot.ui.parts import ways_in
from bot.ui.parts.components import Post, card, flattened
from bot.ui.parts.menu import Entry, entry_button
from bot.ui.text.catalogues import language
from engine.errors import Offer
from engine.kinds import Phase


async def show(runner: Runner, reply: Reply, game: GameView, *, anew: bool) -> None:
    """Answer with the board, in place or, if it must ping the next player, as a new message."""
    t = language(game.language)
    pinging = board_that_pings(t, game, reply.actor.user_id) if game.notice.ping_due else None
    post = pinging or board(t, game)
    if reply.card_id and not (anew or pinging):
        with suppress(MessageGone):
            await reply.update(post)
            await _follow_crossing_moves(runner, reply, game)
            return
    sent = await reply.publicly(post)
    if not sent.hidden:
        # These start together, as a move that overtook them would cost another ping or edit.
        steps = [runner.write(boards.note_latest, game.id, sent.id)]
        if pinging:
            steps.append(_confirm_ping(runner, reply, game, sent))
        # A challenge needs no second look: if it is out of date, any press on it redraws it.
        if sent.original and game.state.phase is not Phase.PENDING:
            steps.append(_follow_crossing_moves(runner, reply, game))
        await asyncio.gather(*steps)
        return
    if reply.card_id and not (sent.original or reply.on_private_card):
        # A late answer is a follow-up, which a DM may hide. The pressed message is seen by all.
        await reply.update(post)
        await runner.write(boards.note_latest, game.id, reply.card_id)
    elif game.state.phase is Phase.PENDING and not game.board_id:
        await _withdraw_hidden_challenge(runner, reply, game, sent)
        return
    if pinging:
        await _confirm_ping(runner, reply, game, sent)


async def _follow_crossing_moves(runner: Runner, reply: Reply, game: GameView) -> None:
    """Draw an answer's board again if somebody moved meanwhile, as it may hide their move."""
    while game.is_played_at_once or game.kind.traits.shared:
        newest = await runner.read(boards.current, game.id)
        if not newest or newest.version == game.version:
            return
        game = newest
        await reply.update(board(language(game.language), game))


async def _confirm_ping(runner: Runner, reply: Reply, game: GameView, sent: Sent) -> None:
    """Record the ping that a board carried. If Discord hid it, offer the mover another try."""
    if sent.by_edit and not sent.hidden:
        sent = await reply.publicly(ping(language(game.language), game, but=reply.actor.user_id))
    if sent.hidden:
        await reply.privately(unseen_by_opponent(reply.t, game))
    else:
        await runner.write(boards.note_pinged, game, sent.id)


async def _withdraw_hidden_challenge(
    runner: Runner, reply: Reply, game: GameView, sent: Sent
) -> None:
    await runner.write(duels.withdraw_unseen, game.id)
    refusal = reply.t(
        "Discord shows my answers here to you alone, so nobody could accept a challenge. "
        "Try a DM with your friend, or `/play` and `/puzzle` here."
    )
    buttons = ways_in.for_offers(reply.t, Offer.PLAY | Offer.PUZZLE, on_offer(reply))
    await (reply.update if sent.original else reply.privately)(card(refusal, buttons))


async def freshen(runner: Runner, reply: Reply, game_id: int) -> None:
    """Redraw a board whose press is refused, if it is out of date or its game is deleted."""
    if not reply.card_id:
        return
    game = await runner.read(boards.current, game_id)
    if game and not game.destination.can_post and not game.private:
        post = board(language(game.language), game)
    elif not game and not reply.actor.destination.can_post:
        gone = reply.t("That game no longer exists. Start a new one with `/play`.")
        post = card(gone, [entry_button(reply.t, Entry.PLAY)])
    else:
        return
    if not _is_shown(reply, post):
        with suppress(MessageGone):
            await reply.update(post)


def _is_shown(reply: Reply, post: Post) -> bool:
    """Whether the pressed message has all of a card's texts and buttons already."""
    assert reply.interaction.message
    assert post.view
    pressed = (each.to_dict() for each in reply.interaction.message.components)
    return _texts_and_ids(post.view.to_components()) <= _texts_and_ids(pressed)


def _texts_and_ids(components: Iterable[Mapping[str, Any]]) -> set[str]:
    return {(c.get("content") or c.get("custom_id") or "").strip() for c in flattened(components)}
