"""What the bot needs in a channel. Answers need nothing; notices and midnight posts need this."""

import discord

from engine.errors import Refusal

INVITE = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)


def require_can_post(granted: discord.Permissions, what: str, *, in_thread: bool = False) -> None:
    """Refuse, naming what is missing, unless the bot may view a channel and send to it."""
    needed = {"View Channel": granted.view_channel}
    if in_thread:
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if missing := [name for name, held in needed.items() if not held]:
        raise Refusal(
            f"I can't post {what}: I lack {' and '.join(missing)}. "
            "Have a manager allow that, or use another channel."
        )


def require_can_post_here(interaction: discord.Interaction, what: str) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    require_can_post(interaction.app_permissions, f"{what} here", in_thread=in_thread)
