"""What the cogs have in common."""

from enum import StrEnum

from discord import Permissions, app_commands
from discord.ext import commands

from bot.client import Codebreaker
from bot.delivery.desk import Handler
from bot.ui.ids import Action
from engine.digits import CODE_LENGTHS, GUESS_CHOICES
from engine.errors import Refusal

Digits = app_commands.Range[int, CODE_LENGTHS[0], CODE_LENGTHS[-1]]
GuessesOrNoLimit = app_commands.Range[int, GUESS_CHOICES[0], GUESS_CHOICES[-1]]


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


def require_can_post(granted: Permissions, where: str, *, in_thread: bool = False) -> None:
    """Refuse, naming what is missing, unless the bot may view a channel and send to it."""
    needed = {"View Channel": granted.view_channel}
    if in_thread:
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if missing := [name for name, held in needed.items() if not held]:
        raise Refusal(
            f"I can't post in {where}: I lack {' and '.join(missing)}. "
            "Have a manager allow that, or choose another channel."
        )
