"""The stand-in's side that faces a test: people who type, press and submit."""

import asyncio
import secrets
from dataclasses import dataclass, field

from tests.standin import payloads
from tests.standin.payloads import ALL_PERMISSIONS, BOT_ID, CHANNEL_ID, SERVER_ID, Json
from tests.standin.places import DM_OFFSET, IN_SERVER, SERVER_INSTALL, Place
from tests.standin.server import Discord, Exchange
from tests.support.messages import buttons

PATIENCE = 30
MAY_SEND = str(1 << 11 | 1 << 31 | 1 << 38)
"""The permissions of a plain member: to send messages, in threads too, and to use commands."""
HIDDEN = frozenset(payloads.HIDDEN_CHANNELS.values())
COMMAND, BUTTON, SUBMISSION = 2, 3, 5


@dataclass
class Player:
    """Each action returns the bot's answer: the message as it was then shown, or a form."""

    discord: Discord
    id: int
    channel_id: int = CHANNEL_ID
    server_id: int = SERVER_ID
    manager: bool = False
    locale: str = "en-US"
    patience: float = PATIENCE
    exchanges: list[Exchange] = field(default_factory=list)

    @property
    def last(self) -> Exchange | None:
        return self.exchanges[-1] if self.exchanges else None

    @property
    def dms(self) -> list[Json]:
        """What the bot has sent this player."""
        return [m for m in self.discord.history(self.id + DM_OFFSET) if m["author"]["bot"]]

    def has_command(self, name: str) -> bool:
        if not (place := self.discord.places.get(self.channel_id)):
            return True
        has_bot = self.discord.has_bot(self.channel_id)
        return any(
            command["name"] == name.split()[0] and place.offers(command, self.id, has_bot=has_bot)
            for command in self.discord.commands
        )

    async def slash(self, name: str, **options: object) -> Json:
        assert self.has_command(name), f"Discord does not offer /{name} to {self.id} here"
        data = payloads.command(name, options, in_server=bool(self.server_id))
        return await self._interact(COMMAND, data, None)

    async def press(self, message: Json, label: str) -> Json:
        data = {"custom_id": buttons(message)[label]["custom_id"], "component_type": 2}
        return await self._interact(BUTTON, data, message)

    async def submit(self, message: Json, form: Json, *values: str) -> Json:
        return await self._interact(SUBMISSION, payloads.submission(form, values), message)

    async def fill(self, message: Json, label: str, *values: str) -> Json:
        return await self.submit(message, await self.press(message, label), *values)

    async def dm(self, text: str) -> None:
        message = self.discord.post(self.id + DM_OFFSET, {"content": text}, self.id)
        await self.discord.dispatch("MESSAGE_CREATE", message)

    async def _interact(self, kind: int, data: Json, message: Json | None) -> Json:
        token = f"interaction-token-{secrets.token_hex(8)}"
        stored = message and self.discord.messages.get(int(message["id"]), message)
        answer = asyncio.get_running_loop().create_future()
        now, stalled = self.discord.now(), self.discord.stalled()
        exchange = Exchange(self.id, self.channel_id, stored, answer, now, stalled)
        self.discord.exchanges[token] = exchange
        self.exchanges.append(exchange)
        event = {
            "id": str(self.discord.new_id()),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": token,
            "version": 1,
            "locale": self.locale,
            "app_permissions": "0" if self.channel_id in HIDDEN else ALL_PERMISSIONS,
            "attachment_size_limit": 10 * 2**20,
            "data": data,
            **self._where(),
        }
        await self.discord.dispatch(
            "INTERACTION_CREATE", event | ({"message": stored} if stored else {})
        )
        async with asyncio.timeout(self.patience):
            result: Json = await answer
        return result

    def _where(self) -> Json:
        permissions = ALL_PERMISSIONS if self.manager else MAY_SEND
        if place := self.discord.places.get(self.channel_id):
            has_bot = self.discord.has_bot(self.channel_id)
            return place.interaction_fields(self.id, has_bot=has_bot, permissions=permissions)
        return {
            "context": IN_SERVER,
            "authorizing_integration_owners": {str(SERVER_INSTALL): str(self.server_id)},
            "guild_id": str(self.server_id),
            "channel": payloads.channel(self.channel_id),
            "member": payloads.member(self.id, permissions),
        }


def gather_in(discord: Discord, place: Place, patience: float = PATIENCE) -> list[Player]:
    """Add a place to the stand-in, and return its people."""
    discord.places[place.channel_id] = place
    return [
        Player(discord, user_id, place.channel_id, place.server_id, patience=patience)
        for user_id in place.people
    ]
