"""Showing a board where the bot is not present, and can only answer interactions.

Nothing is sent, edited or removed later, so old boards stay, and each is redrawn when pressed.
"""

from bot.delivery.reply import Reply
from bot.play import boards, duels
from bot.play.runner import Runner
from bot.play.views import GameView
from bot.ui.boards import board
from bot.ui.catalogues import language
from bot.ui.parts import card
from bot.ui.pings import board_that_pings
from engine.games import Phase


async def show(runner: Runner, reply: Reply, game: GameView, *, anew: bool) -> None:
    """Answer with the board: in place, or as a new message if that must ping the next player."""
    t = language(game.language)
    post = board_that_pings(t, game, reply.actor.user_id) if game.contact.ping_due else None
    if reply.card_id and not (anew or post):
        await reply.update(board(t, game))
        return
    sent = await reply.publicly(post or board(t, game))
    if not sent.hidden:
        await runner.write(boards.note_latest, game.id, sent.id)
    elif game.state.phase is Phase.PENDING:
        await runner.write(duels.withdraw_unseen, game.id)
        refusal = reply.t(
            "Discord shows my answers here to you alone, so nobody could accept a challenge. "
            "Try a DM with your friend, or `/play` and `/puzzle` here."
        )
        await reply.update(card(refusal))


async def freshen(runner: Runner, reply: Reply, game_id: int) -> None:
    """Redraw a board whose press is refused, as it may well have been out of date."""
    if reply.card_id and (game := await runner.read(boards.to_freshen, reply.actor, game_id)):
        await reply.update(board(language(game.language), game))
