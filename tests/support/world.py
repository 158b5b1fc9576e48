"""The real bot on SimCord's simulated Discord, with one server, one channel and three members."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import discord
import simcord
from simcord.backend.models import Overwrite

from bot.client import Codebreaker
from bot.play.chores import membership
from bot.settings import Settings
from bot.store import uptime
from cogs import FEATURES
from tests.support import dictionaries
from tests.support.fakes import Codes
from tests.support.messages import buttons, components, text


async def _register_untranslated(bot):
    """Register the commands in English alone, as translating them takes longer than most tests."""
    await bot.wait_until_ready()
    await bot.tree.sync()


class World:
    def __init__(self, store):
        self.store = store
        self.codes = Codes()
        self.env = None
        self.members = {}
        self.languages = {}
        """By name, for members whose Discord is not in English. SimCord's always is."""
        self.bot = self._new_bot()

    def _new_bot(self):
        clock = lambda: self.env.now().timestamp()  # noqa: E731
        bot = Codebreaker(Settings(), self.store, FEATURES, clock, shard_count=1)
        bot.runner.random = self.codes
        bot._register_commands = partial(_register_untranslated, bot)
        bot.ignore_rate_limits()
        bot.dispatcher.player_language = lambda it: self.languages.get(it.user.name, "en")
        dictionaries.lend_to(bot)
        return bot

    @asynccontextmanager
    async def running(self):
        self.env = simcord.Env(self.bot, settle_timeout=120)
        await self.env.start()
        try:
            self.server = self.env.create_guild("Puzzle Club")
            self.channel = self.server.create_text_channel("games")
            role = self.server.create_role(
                "mod", permissions=discord.Permissions(manage_guild=True, moderate_members=True)
            )
            self.alice, self.bob = self.member("Alice"), self.member("Bob")
            self.manager = self.member("Mia", roles=[role])
            await self._come_online()
            yield self
            self.env.raise_errors()
        finally:
            self.bot.solver.close()
            await self.env.shutdown()

    def member(self, name, **options):
        member = self.server.add_member(self.env.create_user(name), **options)
        self.members[member.id] = member
        return member

    async def thread(self, parent, **options):
        """Open a thread in a channel, or a post in a forum."""
        thread = self.env.backend.create_thread(parent.id, "thread", self.manager.id, **options)
        await self.env.settle()
        return simcord.ChannelHandle(self.env, self.server, thread)

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def mute(self, who):
        """Take Send Messages from a member or a role, in the server's first channel."""
        deny = discord.Permissions(send_messages=True).value
        is_member = int(isinstance(who, simcord.MemberActor))
        self.env.backend.set_overwrite(self.channel.id, Overwrite(who.id, is_member, 0, deny))
        await self.env.settle()

    async def welcome(self):
        """Have the bot greet the server as if it had just joined, and return that message."""
        await self.store.write(lambda db: db.execute("UPDATE servers SET welcomed = 0"))
        await self.bot.runner.write(membership.welcome, self.server.id, self.channel.id, "en")
        await self.tick()
        return self.messages()[-1]

    @property
    def me(self):
        """The bot as somebody to challenge."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    async def restart(self, after=0):
        self.skip(after)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        await self._come_online()

    async def _come_online(self):
        await self.env.settle()
        await self.tick()

    def skip(self, seconds):
        self.env.backend.clock.advance(seconds)

    async def wait(self, seconds):
        """Let time pass with the bot running, then have it sweep."""
        self.skip(seconds)
        await self.store.write(lambda db: uptime.beat(db, self.env.now().timestamp(), 0))
        await self.tick()

    async def tick(self):
        await self.bot.timer.tick()
        while self.bot.outbox.tasks:
            await asyncio.gather(*self.bot.outbox.tasks.values())
        await self.env.settle()

    async def slash(self, who, name, *, channel=None, **options):
        self.skip(0.2)
        return await who.slash(channel or self.channel, name, **options)

    async def press(self, who, label, message=None):
        self.skip(0.2)
        return await who.click(message or self.with_button(label), label=label)

    async def fill(self, who, label, message=None, **fields):
        return await self.submit(who, await self.press(who, label, message), **fields)

    async def submit(self, who, form, **fields):
        """Send a form. As in Discord, a list that is not touched keeps its default."""
        for each in (part.get("component", {}) for part in form.modal["components"]):
            chosen = [option["value"] for option in each.get("options", ()) if option["default"]]
            chosen += [self.members[int(user["id"])] for user in each.get("default_values", ())]
            if chosen:
                fields.setdefault(each["custom_id"], chosen)
        return await who.submit_modal(form, fields)

    async def pick(self, who, label, message):
        """Pick the option with this label from whichever of a message's lists has it."""
        self.skip(0.2)
        [(custom_id, value)] = [
            (each["custom_id"], option["value"])
            for each in components(message)
            for option in each.get("options", ())
            if option["label"] == label
        ]
        return await who.select(message, [value], custom_id=custom_id)

    async def menu(self, channel=None):
        """Have a manager post the menu, and return that message."""
        return (await self.slash(self.manager, "manage menu", channel=channel)).response

    async def edit(self, message, content):
        """Edit a DM to the bot, and return the latest message there."""
        self.skip(0.2)
        self.env.backend.edit_message(message.channel.id, message.id, {"content": content})
        await self.env.settle()
        await self.tick()
        return self.dms(self.alice)[-1]

    async def dm(self, who, content, **options):
        """Send the bot a DM and return its answer."""
        self.skip(0.2)
        await who.send_dm(content, **options)
        answer = self.dms(who)[-1]
        assert answer.author.bot
        return answer

    async def duel(self, by_turns=False, **options):
        """Start a duel. One of codes is `by_turns` only if it was proposed before an upgrade."""
        await self.slash(self.alice, "challenge", member=self.bob, **options)
        if by_turns:
            as_before = "UPDATE games SET at_once = 0, revision = random() WHERE phase = 'pending'"
            await self.store.write(lambda db: db.execute(as_before))
        await self.press(self.bob, "Accept")

    def dms(self, who):
        return who.user.dm_channel.history()

    def messages(self, channel=None):
        """What everybody can see."""
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def boards(self, channel=None):
        return [m for m in self.messages(channel) if m.flags.components_v2]

    @property
    def board(self):
        return text(self.boards()[-1])

    @property
    def notices(self):
        return [m.content for m in self.messages() if m.content]

    def with_button(self, label):
        return [m for m in self.messages() if label in buttons(m)][-1]


def refusal(result):
    """The text of an answer that must be private."""
    assert result.response.ephemeral
    return text(result.response)
