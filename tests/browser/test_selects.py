"""Select menus and radio buttons on the demo's page, in a form and in a message."""

import discord
import pytest
from discord import ui

from bot.demo.server import demo_server
from bot.settings import Settings
from scripts.browser import playing

PHONE = (360, 640)


def options(kind, *names):
    """Return options with these names. The second is the default."""
    return [kind(label=name, value=name, default=name == names[1]) for name in names]


class Form(ui.Modal, title="Form"):
    def __init__(self, opponents):
        super().__init__()
        self.who = ui.UserSelect(required=False, min_values=0, default_values=opponents)
        self.game = ui.Select(options=options(discord.SelectOption, "pegs", "score", "word"))
        self.pace = ui.RadioGroup(options=options(discord.RadioGroupOption, "slow", "quick"))
        for text, field in [("Opponent", self.who), ("Game", self.game), ("Pace", self.pace)]:
            self.add_item(ui.Label(text=text, component=field))

    async def on_submit(self, interaction):
        who = self.who.values[0].name if self.who.values else "anybody"
        await interaction.response.send_message(f"{who}, {self.game.values[0]}, {self.pace.value}")


class Card(ui.LayoutView):
    row, other_row = ui.ActionRow(), ui.ActionRow()

    @row.button(label="Empty")
    async def empty(self, interaction, button):
        await interaction.response.send_modal(Form([]))

    @row.button(label="Filled")
    async def filled(self, interaction, button):
        await interaction.response.send_modal(Form([interaction.user]))

    @other_row.select(placeholder="Period", options=options(discord.SelectOption, "week", "month"))
    async def period(self, interaction, select):
        await interaction.response.send_message(f"This {select.values[0]}")


@pytest.fixture
async def alice():
    async with demo_server(Settings()) as demo:
        channel = demo.channel.env.bot.get_partial_messageable(demo.channel.channel.id)
        await channel.send(view=Card())
        async with playing(demo.channel.url, *PHONE) as player:
            yield player


async def test_a_form_that_is_sent_untouched_gives_its_defaults(alice):
    await alice.fill("Empty")
    await alice.sees("anybody, score, quick")
    await alice.fill("Filled")
    await alice.sees("Alice, score, quick")


@pytest.mark.parametrize("opponent", ["Bob", "Codebreaker"])
async def test_a_form_is_filled_in_with_the_mouse(alice, opponent):
    await alice.press("Empty")
    await alice.choose("Opponent", opponent)
    await alice.choose("Game", "word")
    await alice.form.get_by_text("slow").click()
    await alice.submit()
    await alice.sees(f"{opponent}, word, slow")


async def test_a_member_who_is_filled_in_can_be_cleared(alice):
    await alice.press("Filled")
    await alice.form.get_by_role("button", name="Clear selection").click()
    await alice.submit()
    await alice.sees("anybody, score, quick")


async def test_a_select_menu_in_a_message_is_used_with_the_mouse(alice):
    await alice.choose("Period", "week")
    await alice.sees("This week")
