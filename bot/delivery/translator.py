"""Translating the descriptions and choices of slash commands. Their names stay English."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.ui.catalogues import language, supported
from engine.words.lists import LANGUAGES

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class CommandTranslator(app_commands.Translator):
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
