"""Runs the commands that the demo's players type out in full."""

from collections.abc import Mapping
from functools import partial

import discord
import simcord
from discord import app_commands

from bot.client import Codebreaker
from bot.demo import internals
from bot.demo.typed import Mistyped, is_command, read_command

Viewer = simcord.MemberActor | simcord.UserHandle

LONGEST_REASON = 500
"""The most characters shown of why a command was refused. The reason quotes what was typed."""


def run_typed_commands(
    env: simcord.Env,
    bot: Codebreaker,
    channel: simcord.ChannelHandle,
    players: list[simcord.MemberActor],
) -> None:
    """Make each line that a player begins with `/` run as a command, and not be posted as chat."""
    me = internals.the_bot(env)
    members = {**{f"@{player.name}": player for player in players}, f"@{me.name}": me}
    users = {**{f"@{player.name}": player.user for player in players}, f"@{me.name}": me}
    for player in players:
        places: list[tuple[Viewer, simcord.ChannelHandle, Mapping[str, object]]] = [
            (player, channel, {**members, f"#{channel.name}": channel}),
            (player.user, player.user.dm_channel, users),
        ]
        for viewer, place, mentions in places:
            run = partial(_run, env, bot, viewer, place, mentions)
            internals.divert_lines(viewer, is_command, run)


async def _run(
    env: simcord.Env,
    bot: Codebreaker,
    viewer: Viewer,
    place: simcord.ChannelHandle,
    mentions: Mapping[str, object],
    line: str,
) -> discord.Message:
    """Run a typed command, or tell the player in private why it cannot be run.

    SimCord expects to get back the message that was posted, so this returns the newest one.
    """
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    try:
        await _slash(viewer, place, *read_command(line, commands, mentions))
    except (Mistyped, simcord.OptionError) as reason:
        internals.whisper(env, place, viewer, f"⚠️ {str(reason)[:LONGEST_REASON]}")
    return place.history(viewer=viewer)[-1]


async def _slash(
    viewer: Viewer, place: simcord.ChannelHandle, name: str, options: dict[str, object]
) -> None:
    if isinstance(viewer, simcord.UserHandle):
        if name not in viewer.available_commands():
            raise Mistyped(f"`/{name}` works only on a server. Press **Channel** at the top.")
        await viewer.slash(name, **options)
    else:
        if name not in viewer.available_commands(place):
            raise Mistyped(f"{viewer.name} may not use `/{name}`. Press **Alice** at the top.")
        await viewer.slash(place, name, **options)
