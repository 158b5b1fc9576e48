"""Where a game's messages go."""

from typing import NamedTuple

from bot.store.servers import NO_SERVER


class Destination(NamedTuple):
    """A server's channel or, with `NO_SERVER`, a DM or group DM. A board never leaves its own."""

    server_id: int
    channel_id: int
    by_interaction: bool = False
    """Whether the bot is not present there, so that it can only answer interactions."""

    def is_same_channel(self, other: "Destination") -> bool:
        return (self.server_id, self.channel_id) == (other.server_id, other.channel_id)

    def link(self, message_id: int | None) -> str:
        """The address of a message there or, with None, of the channel."""
        server = "@me" if self.server_id == NO_SERVER else self.server_id
        channel = f"https://discord.com/channels/{server}/{self.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel
