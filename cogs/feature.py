"""What the cogs have in common."""

from enum import StrEnum

from discord import app_commands
from discord.ext import commands

from bot.client import Codebreaker
from bot.delivery.desk import Handler
from bot.ui.ids import Action
from engine.digits import CODE_LENGTHS, GUESS_CHOICES

Digits = app_commands.Range[int, CODE_LENGTHS[0], CODE_LENGTHS[-1]]
GuessesOrNoLimit = app_commands.Range[int, GUESS_CHOICES[0], GUESS_CHOICES[-1]]

# discord.py's `guild_only` would be merged with the client's default, and so allow DMs after all.
server_only = app_commands.allowed_contexts(guilds=True, dms=False)


class Feature(commands.Cog):
    """A cog whose buttons and forms are routed by their ids."""

    def __init__(self, bot: Codebreaker) -> None:
        self.bot = bot
        self.play = bot.play
        self.boards = bot.boards
        self.answer = bot.desk.answer
        bot.desk.routes.update(self.routes())

    def routes(self) -> dict[Action, Handler]:
        return {}


def choices(values: type[StrEnum]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=each.value, value=each.value) for each in values]
