"""The places other than a server with the bot in which a player can use the app."""

from dataclasses import dataclass, field

from tests.standin import payloads
from tests.standin.payloads import BOT_ID, Json

DM_OFFSET = 10**9
"""A user's DM with the bot has their id plus this."""
IN_SERVER, IN_BOTS_DM, IN_OTHER_DM = 0, 1, 2
SERVER_INSTALL, USER_INSTALL = 0, 1


@dataclass
class Place:
    """A channel, who is in it, and which of them have added the app to their own account."""

    channel_id: int
    context: int
    people: list[int]
    installers: list[int]
    server_id: int = 0
    hides_answers_to: set[int] = field(default_factory=set)
    """The people whose answers Discord makes ephemeral, whatever the bot asks for."""
    tells: str = "response_message_ephemeral"
    """Where a callback's response shows that: in this field, only in the "flags", or "nowhere"."""
    hides_follow_ups: bool = False

    @classmethod
    def bots_dm(cls, user_id: int, *, installed: bool = False) -> "Place":
        return cls(user_id + DM_OFFSET, IN_BOTS_DM, [user_id], [user_id] if installed else [])

    @classmethod
    def dm(cls, channel_id: int, *people: int) -> "Place":
        """A DM between friends or, with more than two, a group DM. The first has the app."""
        return cls(channel_id, IN_OTHER_DM, [*people], [people[0]])

    @classmethod
    def server(cls, server_id: int, channel_id: int, *people: int) -> "Place":
        """A server that lacks the bot until `Gateway.invite`. The first person has the app."""
        return cls(channel_id, IN_SERVER, [*people], [people[0]], server_id)

    def offers(self, command: Json, user_id: int, *, has_bot: bool) -> bool:
        """Whether a command, as it is registered, is in this person's list here."""
        installs = {SERVER_INSTALL} if has_bot else set()
        installs |= {USER_INSTALL} if user_id in self.installers else set()
        return self.context in command["contexts"] and bool(
            installs & set(command["integration_types"])
        )

    def interaction_fields(self, user_id: int, *, has_bot: bool, permissions: str) -> Json:
        """What an interaction says of its place and its user."""
        owners = {str(SERVER_INSTALL): str(self.server_id)} if has_bot else {}
        if self.installers:  # a friend's press names whoever's command made the message
            owner = user_id if user_id in self.installers else self.installers[0]
            owners[str(USER_INSTALL)] = str(owner)
        fields: Json = {"context": self.context, "authorizing_integration_owners": owners}
        if not has_bot:
            fields["app_permissions"] = payloads.PERMISSIONS_WITHOUT_BOT
        if not self.server_id:
            return fields | {"user": payloads.user(user_id), "channel": self._dm_seen_by(user_id)}
        return fields | {
            "guild_id": str(self.server_id),
            "guild": {"id": str(self.server_id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "channel": payloads.channel(self.channel_id),
            "member": payloads.member(user_id, permissions),
        }

    def _dm_seen_by(self, user_id: int) -> Json:
        others = [each for each in self.people if each != user_id] or [BOT_ID]
        channel = {"id": str(self.channel_id), "type": 1, "flags": 0}
        if len(others) > 1:
            channel |= {"type": 3, "name": None, "icon": None, "owner_id": str(self.people[0])}
        return channel | {"recipients": [payloads.user(each) for each in others]}
