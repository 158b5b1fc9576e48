"""`/manage`: a server's settings, ending games, resetting leaderboards."""

from typing import Any

import discord
from discord import ChannelType, Interaction, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Transform

from bot.delivery.permissions import require_can_post_in
from bot.delivery.reply import Reply
from bot.play.people import manage
from bot.play.people.manage import Changes, Setting
from bot.play.runner import Person
from bot.store.servers import ChannelKind, GamesChannel
from bot.ui import ids
from bot.ui.boards.any_game import ended_board
from bot.ui.pages import manage as ui
from bot.ui.pages import questions
from bot.ui.pages.help import GAMES_CHANNEL_KINDS
from bot.ui.parts.components import note
from bot.ui.parts.menu import EVERYTHING, menu_card
from bot.ui.text import labels
from bot.ui.text.catalogues import language
from cogs.feature import Digits, Feature, GuessesOrNoLimit, choices, handles
from engine.days.zones import matching_zones
from engine.phrases import N_


class _Channels(app_commands.Transformer):
    """An option that takes channels of some types, as Discord sent them.

    discord.py's own look them up, and fail on an archived thread or where the bot is no member.
    """

    def __init__(self, *types: ChannelType) -> None:
        self._types = list(types)

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._types

    async def transform(self, interaction: Interaction, value: Any, /) -> Any:
        return value


_FOR_GAMES = _Channels(*GAMES_CHANNEL_KINDS)
_FOR_DAILY = _Channels(
    ChannelType.text,
    ChannelType.news,
    ChannelType.public_thread,
    ChannelType.private_thread,
    ChannelType.news_thread,
)


def as_games_channel(reply: Reply, picked: AppCommandChannel) -> GamesChannel:
    """The setting for what a manager has picked. Refuses a place where no game could be public."""
    kind = GAMES_CHANNEL_KINDS[picked.type]
    if reply.actor.bot_is_member and kind is not ChannelKind.CATEGORY:
        require_can_post_in(reply, picked)
    return GamesChannel(picked.id, kind)


class Manage(Feature):
    # A server can open these commands to anybody, so each one checks for Manage Server itself.
    group = app_commands.Group(
        name="manage",
        description=N_("Set up Codebreaker for this server."),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description=N_("Show this server's settings, or change them."))
    @app_commands.describe(
        games_channel=N_(
            "The channel, forum or category for public games. Elsewhere they are private."
        ),
        digits=N_("How long codes are unless a player says otherwise."),
        guesses=N_("Guesses in a score game unless a player says otherwise. 0 means no limit."),
        timezone=N_("When the server's days and weeks begin. Start typing a city."),
        daily_channel=N_("Where to post the daily code's results at midnight."),
        blocked_words=N_(
            "Words to refuse, with commas between and * for any letters. Replaces the list."
        ),
        block=N_("Words to add to the blocked ones."),
        unblock=N_("Words to take off the blocked ones."),
        free_words=N_("Whether duels may use made-up words, with game:words. Default yes."),
        language=N_(
            "The language of shared boards and posts, and of the words in duels and races."
        ),
        clear=N_("A setting to reset."),
    )
    @app_commands.choices(language=choices(labels.LANGUAGES), clear=choices(labels.SETTINGS))
    async def settings(
        self,
        interaction: Interaction,
        games_channel: Transform[AppCommandChannel, _FOR_GAMES] | None = None,
        digits: Digits | None = None,
        guesses: GuessesOrNoLimit | None = None,
        timezone: str | None = None,
        daily_channel: Transform[AppCommandChannel | AppCommandThread, _FOR_DAILY] | None = None,
        blocked_words: str | None = None,
        block: str | None = None,
        unblock: str | None = None,
        free_words: bool | None = None,
        language: str | None = None,
        clear: str | None = None,
    ) -> None:
        async def change(reply: Reply) -> None:
            manage.require_manager(reply.actor)
            if daily_channel:
                require_can_post_in(reply, daily_channel)
            changes = Changes(
                games_channel=as_games_channel(reply, games_channel) if games_channel else None,
                digits=digits,
                guesses=guesses,
                timezone=timezone,
                daily_channel=daily_channel.id if daily_channel else None,
                blocked_words=blocked_words,
                block=block,
                unblock=unblock,
                free_words=free_words,
                language=language,
                clear=Setting(clear) if clear else None,
            )
            saved = await self.runner.write(manage.settings, reply.actor, changes)
            await reply.privately(
                ui.settings(reply.t, saved, self.runner.clock(), changed=changes != Changes())
            )

        await self.answer(interaction, change, private=True)

    @settings.autocomplete("timezone")
    async def suggest_zones(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        matches = matching_zones(typed).items()
        return [app_commands.Choice(name=label, value=zone) for zone, label in matches]

    @group.command(description=N_("Post the menu of games in this channel, to be pinned."))
    async def menu(self, interaction: Interaction) -> None:
        async def post(reply: Reply) -> None:
            t = language(await self.runner.read(manage.language_for_menu, reply.actor))
            await reply.publicly(menu_card(t, EVERYTHING, to_pin=True))

        await self.answer(interaction, post)

    @group.command(description=N_("End a member's games in this channel, with no result."))
    @app_commands.describe(member=N_("Whose games to end."))
    async def end(self, interaction: Interaction, member: discord.User) -> None:
        async def end_games(reply: Reply) -> None:
            ended = await self.runner.write(manage.end_games, reply.actor, member.id)
            await reply.privately(ui.ended(reply.t, member.display_name, ended))
            await self.boards.private.close(member.id, ended_board, [game.id for game in ended])

        await self.answer(interaction, end_games, private=True)

    @group.command(description=N_("Empty the leaderboards, or take one member off them."))
    @app_commands.describe(member=N_("Whose place to reset. Leave out for everybody's."))
    async def reset(self, interaction: Interaction, member: discord.User | None = None) -> None:
        async def ask(reply: Reply) -> None:
            manage.require_manager(reply.actor)
            person = Person(member.id, member.display_name) if member else None
            await reply.privately(questions.confirm_reset(reply.t, person))

        await self.answer(interaction, ask, private=True)

    @handles
    async def all_blocked(self, reply: Reply, asked: ids.AllBlocked) -> None:
        entries = await self.runner.read(manage.blocked_entries, reply.actor)
        post = ui.blocked_page(reply.t, entries, asked.page)
        await reply.page(asked.page, post)

    @handles
    async def confirmed_reset(self, reply: Reply, asked: ids.Reset) -> None:
        await self.runner.write(manage.reset, reply.actor, asked.user_id or None)
        whose = (
            reply.t("That member is off the leaderboards.")
            if asked.user_id
            else reply.t("The leaderboards are reset.")
        )
        await reply.update(note(whose))
