"""Where a game's messages go."""

from typing import NamedTuple

from bot.store.servers import NO_SERVER


class Destination(NamedTuple):
    """A server's channel or, with `NO_SERVER`, a DM or group DM. A game's board stays there."""

    server_id: int
    channel_id: int
    by_interaction: bool = False
    """Whether the bot is not present there, so that it can only answer interactions."""

    @property
    def in_server(self) -> bool:
        return self.server_id != NO_SERVER

    @property
    def is_bots_dm(self) -> bool:
        return not self.in_server and not self.by_interaction

    @property
    def can_post(self) -> bool:
        """Whether the bot can post, redraw boards and ping there, and DM those who play there."""
        return not self.by_interaction

    @property
    def all_have_commands(self) -> bool:
        """Whether everybody there has the slash commands, and not only who installed the app."""
        return not self.by_interaction

    @property
    def is_ranked(self) -> bool:
        """Whether games there count on leaderboards."""
        return self.in_server and not self.by_interaction

    def is_same_channel(self, other: "Destination") -> bool:
        return (self.server_id, self.channel_id) == (other.server_id, other.channel_id)

    def link(self, message_id: int | None) -> str:
        """The address of a message there or, with None, of the channel."""
        server = self.server_id if self.in_server else "@me"
        channel = f"https://discord.com/channels/{server}/{self.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel
