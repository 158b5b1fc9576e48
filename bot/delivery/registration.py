"""Registering the slash commands with Discord, with their translations."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.ui.text.catalogues import language, supported
from engine.words.lists import LANGUAGES

log = logging.getLogger(__name__)

# The fields that Discord adds to a command, and `dm_permission`, which `contexts` has replaced.
_NOT_COMPARED = {"id", "application_id", "version", "default_permission", "dm_permission"}
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


def offer_anywhere(tree: app_commands.CommandTree[Any], *, user_install: bool) -> None:
    """Offer each command that needs no server to players' own installs too, or stop doing so."""
    for command in tree.get_commands():
        if command.allowed_contexts is None or command.allowed_contexts.dm_channel:
            command.allowed_installs = app_commands.AppInstallationType(
                guild=True, user=user_install
            )
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_install
            )


async def register_if_changed(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    """Register the commands only if Discord's differ, as a crash loop would use up its ration."""
    # `fetch_commands` would leave out the translations.
    route = Route(
        "GET", "/applications/{application_id}/commands", application_id=client.application_id
    )
    theirs = await client.http.request(route, params={"with_localizations": "true"})
    assert tree.translator
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    if _comparable(ours) != _comparable(theirs):
        await tree.sync()
        log.info("Registered the slash commands")


def _comparable(commands: list[dict[str, Any]]) -> dict[str, object]:
    return {command["name"]: _essentials(command) for command in commands}


def _essentials(value: object) -> object:
    """Normalise a payload. Discord omits empty or false fields, and sends some numbers as text."""
    if isinstance(value, list):
        return [_essentials(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _essentials(item)
            for key, item in value.items()
            if (item or type(item) is int)
            and key not in _NOT_COMPARED
            and not key.endswith("_localized")
        }
    return str(value)


class CommandTranslator(app_commands.Translator):
    """Translates the descriptions and choices of slash commands. Their names stay English."""

    async def load(self) -> None:
        await asyncio.to_thread(lambda: [language(code) for code in LANGUAGES])

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translated = language(supported(locale))(string.message)
        return translated if translated != string.message else None
