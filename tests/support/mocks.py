"""The cogs on a real store, driven by mocked interactions."""

from contextlib import asynccontextmanager
from itertools import count
from types import MethodType
from unittest.mock import AsyncMock, Mock, create_autospec, patch

import discord

from bot.client import Codebreaker
from bot.delivery.reply import Reply
from bot.settings import Settings
from bot.ui.parts.components import Post
from cogs import FEATURES
from tests.support import dictionaries
from tests.support.fakes import Codes
from tests.support.messages import assert_fits, buttons, text

SERVER, CHANNEL, BOT = 10, 20, 99
message_ids = count(1000)


def _mock_of(kind, *methods):
    """Mock an instance whose named methods check their arguments. Checking them all is slow."""
    mock = Mock(spec=kind)
    for name in methods:
        setattr(mock, name, create_autospec(MethodType(getattr(kind, name), mock)))
    return mock


class Response:
    """Like Discord, takes one first response and no second."""

    def __init__(self):
        self.kind = self.post = self.private = self.modal = None
        self.id = next(message_ids)
        self.follow_ups = []

    def is_done(self):
        return self.kind is not None

    def _first(self, kind):
        assert not self.is_done(), "a second response"
        self.kind = kind

    async def send_message(
        self, content=None, *, view=None, file=None, ephemeral, allowed_mentions
    ):
        self._first("message")
        self.post, self.private = Post(content, view, file=file), ephemeral
        assert_fits(self.post)
        assert view is None or view.is_finished()
        assert not allowed_mentions.everyone
        return Mock(
            spec=discord.InteractionCallbackResponse,
            message_id=self.id,
            is_ephemeral=lambda: ephemeral,
        )

    async def edit_message(self, *, content=None, view, allowed_mentions):
        self._first("update")
        self.post = Post(content, view)
        assert allowed_mentions.to_dict() == {"parse": []}

    async def send_modal(self, modal):
        self._first("form")
        self.modal = modal

    async def follow_up(self, *args, wait, **message):
        """Stands in for `interaction.followup.send`, and keeps each as a response of its own."""
        self.follow_ups.append(later := Response())
        await later.send_message(*args, **message)
        return Mock(id=later.id, flags=discord.MessageFlags(ephemeral=later.private))

    @property
    def text(self):
        return text(self.post)

    @property
    def refusal(self):
        assert (self.kind, self.private) == ("message", True)
        return self.text


class Caller:
    """A member, who calls a command's callback or presses a button."""

    def __init__(self, bot, user_id, name, manager=False):
        self.bot = bot
        self.member = Mock(spec=discord.Member, id=user_id, display_name=name, bot=False)
        self.permissions = discord.Permissions(
            manage_guild=manager, send_messages=True, use_application_commands=True
        )
        self.app_permissions = discord.Permissions.all()
        self.server_id, self.channel_id = SERVER, CHANNEL
        self.channel = Mock(spec=discord.TextChannel, category_id=None)

        self.in_friends_dm = False

    def enter_friends_dm(self):
        """Move to a DM between people, where the bot is not present."""
        self.server_id, self.in_friends_dm = None, True
        return self

    def _interaction(self, **fields):
        interaction = _mock_of(
            discord.Interaction, "edit_original_response", "delete_original_response"
        )
        interaction.configure_mock(
            user=self.member,
            guild_id=self.server_id,
            channel_id=self.channel_id,
            channel=self.channel,
            permissions=self.permissions,
            app_permissions=self.app_permissions,
            id=1,
            token="token",
            created_at=discord.utils.utcnow(),
            filesize_limit=10**7,
            context=discord.app_commands.AppCommandContext(private_channel=self.in_friends_dm),
            _integration_owners={},
            response=Response(),
            followup=_mock_of(discord.Webhook, "edit_message", "delete_message"),
            **{"message": None} | fields,
        )
        interaction.followup.send = interaction.response.follow_up
        return interaction

    def reply(self):
        interaction = self._interaction()
        reply = Reply(interaction, self.bot.dispatcher.actor(interaction), private=False)
        reply.close()
        return reply

    async def slash(self, name, **options):
        [command] = [c for c in self.bot.tree.walk_commands() if c.qualified_name == name]
        interaction = self._interaction()
        await command.callback(command.binding, interaction, **options)
        return interaction.response

    async def press(self, shown, label):
        on_card = isinstance(shown.post.view, discord.ui.LayoutView)
        return await self.send_id(buttons(shown.post)[label]["custom_id"], on_card, shown=shown)

    async def send_id(self, custom_id, on_card=False, fields=(), shown=None):
        """Press a button by its id or, with `fields`, submit a form."""
        kinds = discord.InteractionType
        names = ("secret", "guesses") if "secreted" in custom_id else ("guess", "notes")
        flags = discord.MessageFlags(components_v2=on_card, ephemeral=bool(shown and shown.private))
        message_id, content = (shown.id, shown.post.content or "") if shown else (1, "")
        interaction = self._interaction(
            type=kinds.modal_submit if fields else kinds.component,
            data={
                "custom_id": custom_id,
                "components": [
                    {"component": {"custom_id": name, "value": value}}
                    for name, value in zip(names, fields, strict=False)
                ],
            },
            message=Mock(spec=discord.Message, id=message_id, flags=flags, content=content),
        )
        await self.bot.on_interaction(interaction)
        return interaction.response


@asynccontextmanager
async def offline_bot(store, clock):
    """The bot with its cogs loaded. It runs no jobs, and nothing it does reaches a network."""
    bot = Codebreaker(Settings(), store, FEATURES, clock)
    bot._connection.user = Mock(spec=discord.ClientUser, id=BOT)
    bot.http.request = AsyncMock(return_value=None)
    bot.runner.on_queued = lambda lane: None
    bot.runner.random = Codes()
    dictionaries.lend_to(bot)
    await bot.add_features()
    with patch("bot.delivery.reply.DEFER_AFTER", 600):  # a `Response` cannot be deferred
        yield bot
    bot.solver.close()
