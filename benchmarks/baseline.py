"""The yardstick: a discord.py bot that stores nothing and answers with a fixed board.

With `--prebuilt` it does not even build that board for each answer, but sends one object again.
"""

import asyncio
import gc
import os
import sys
from functools import cache
from typing import Any

import discord
from discord import ui

TEXT = "\n".join(
    [
        "### 🔐 player · 7 digits",
        *["`1234567` **2.2**"] * 10,
        "**10 guesses** so far, no limit",
        "-# A score of 2.1 means 2 digits in the right place, 1 more in the wrong place.",
    ]
)


def board() -> ui.LayoutView:
    row: ui.ActionRow[Any] = ui.ActionRow(
        *(ui.Button(label=label, custom_id=label) for label in ("Guess", "Hint", "Give up"))
    )
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(TEXT), row))
    view.stop()
    return view


def form() -> ui.Modal:
    modal = ui.Modal(title="Your guess", custom_id="form")
    modal.add_item(ui.Label(text="Your guess", component=ui.TextInput(custom_id="guess")))
    modal.stop()
    return modal


async def main(*, prebuilt: bool) -> None:
    get_board, get_form = (cache(board), cache(form)) if prebuilt else (board, form)
    gc.freeze()  # as in the bot
    gc.set_threshold(50_000)
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(get_form())
        elif interaction.type is discord.InteractionType.modal_submit:
            await interaction.response.edit_message(view=get_board())
        else:
            await interaction.response.send_message(view=get_board())

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main(prebuilt="--prebuilt" in sys.argv))
