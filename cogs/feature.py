"""What the cogs have in common."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar, get_type_hints

from discord import app_commands
from discord.ext import commands

from bot.client import Codebreaker
from bot.delivery.permissions import on_offer
from bot.delivery.reply import Reply, Undelivered
from bot.play.games import duels
from bot.play.lookup import Bystander
from bot.play.runner import Tx
from bot.play.views import GameView
from bot.ui.boards.any_game import board
from bot.ui.parts import ways_in
from bot.ui.parts.components import Post, unchanged, with_buttons
from engine.codes.digits import CODE_LENGTHS, GUESS_CHOICES

Digits = app_commands.Range[int, CODE_LENGTHS[0], CODE_LENGTHS[-1]]
GuessesOrNoLimit = app_commands.Range[int, GUESS_CHOICES[0], GUESS_CHOICES[-1]]

# discord.py's `guild_only` would be merged with the client's default, and so allow DMs after all.
server_only = app_commands.allowed_contexts(guilds=True, dms=False)


Handler = TypeVar("Handler", bound=Callable[[Any, Reply, Any], Awaitable[None]])


def handles(method: Handler) -> Handler:
    """Have a cog's method answer the buttons and forms of the type of its parameter `asked`."""
    method.__dict__["handles"] = get_type_hints(method)["asked"]
    return method


class Feature(commands.Cog):
    """A cog whose buttons and forms are routed by their ids."""

    def __init__(self, bot: Codebreaker) -> None:
        self.bot = bot
        self.runner = bot.runner
        self.boards = bot.boards
        self.answer = bot.dispatcher.answer
        for name, member in vars(type(self)).items():
            if hasattr(member, "handles"):
                bot.dispatcher.routes[member.handles] = getattr(self, name)

    async def show_page(
        self, reply: Reply, number: int | None, page: Post, bystander: Bystander | None
    ) -> None:
        """Show a page about a game. A bystander also gets buttons to start a game of their own."""
        ways = ways_in.for_bystander(reply.t, bystander, on_offer(reply)) if bystander else []
        await reply.page(number, with_buttons(page, *ways))

    async def share(
        self, reply: Reply, game: GameView, post: Post, unshare: Callable[[Tx, int], GameView]
    ) -> None:
        """Post a private game for the channel to see, and take Share off its board."""
        # Where the bot is not present, only a first response is sure to be public.
        board_first = reply.actor.destination.can_post
        try:
            if board_first:
                await reply.update(board(reply.t, game))
            await reply.publicly(post)
        except Undelivered:
            game = await self.runner.write(unshare, game.id)
            if board_first:
                await reply.update(board(reply.t, game))
            raise
        if not board_first:
            await self.boards.private.edit_pressed(reply, board(reply.t, game))

    async def start_clock(self, reply: Reply, game: GameView) -> None:
        """Start the held clock of a player who opens a form, as they must know of their turn."""
        if game.notice.clock_held:
            await self.runner.write(duels.start_clock, reply.actor, game.id)


async def reset_lists(reply: Reply) -> None:
    """Undo a pick that changes nothing in its message. Until an edit, it cannot be made again."""
    assert reply.interaction.message
    with suppress(Undelivered):
        await reply.update(unchanged(reply.interaction.message))


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]
