"""The slash commands as Discord is given them, in every language."""

from unittest.mock import AsyncMock

import pytest

from bot.delivery.registration import CommandTranslator, register_if_changed
from bot.ui.text.catalogues import language
from tests.standin.payloads import registered
from tests.support.fakes import Clock
from tests.support.mocks import offline_bot

LOCALES = {"es-ES", "es-419", "pt-BR", "de", "fr"}


@pytest.fixture
async def bot(store):
    async with offline_bot(store, Clock()) as bot:
        await bot.tree.set_translator(CommandTranslator())
        yield bot


async def payloads(bot):
    tree = bot.tree
    return [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]


def parts(part):
    yield part
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from parts(inner)


def longest(part, field):
    return max(map(len, [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]))


async def test_descriptions_are_translated_and_names_are_not(bot):
    for part in (part for command in await payloads(bot) for part in parts(command)):
        if "description" in part:
            assert set(part["description_localizations"]) == LOCALES
            assert not part.get("name_localizations")


async def test_every_command_is_within_discords_limits(bot):
    for command in await payloads(bot):
        lengths = [longest(p, field) for p in parts(command) for field in ("name", "description")]
        values = sum(len(str(part.get("value", ""))) for part in parts(command))
        assert max(lengths) <= 100, command["name"]
        assert sum(lengths) + values <= 8000, command["name"]


@pytest.mark.parametrize("english", ["Give up your game.", "last week"])
async def test_a_changed_translation_alone_registers_the_commands_again(bot, monkeypatch, english):
    bot.http.request = AsyncMock(return_value=list(map(registered, await payloads(bot))))
    bot.tree.sync = AsyncMock()
    await register_if_changed(bot, bot.tree)
    bot.tree.sync.assert_not_awaited()

    monkeypatch.setitem(language("fr")._translations, english, ("Autre chose",))
    await register_if_changed(bot, bot.tree)
    bot.tree.sync.assert_awaited_once()
