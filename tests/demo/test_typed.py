"""Reading a command that was typed in full, against the bot's real commands."""

import re
from contextlib import suppress

import pytest
from discord import app_commands
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.typed import Mistyped, read_command

MENTIONS = {"@Bob": "bob", "#games": "games"}


@pytest.fixture
def commands(world):
    tree = world.bot.tree
    return [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]


def test_what_is_typed_is_read(commands):
    for line, name, options in [
        ("/play", "play", {}),
        (" `/Play  Mode: Clues` ", "play", {"mode": "clues"}),
        ("/play team:True digits:5", "play", {"team": True, "digits": 5}),
        ("/play team:false", "play", {"team": False}),
        ("/guess 0123", "guess", {"text": "0123"}),
        ("/challenge member:@Bob game:score", "challenge", {"member": "bob", "game": "score"}),
        ("/challenge bob", "challenge", {"member": "bob"}),
    ]:
        assert read_command(line, commands, MENTIONS) == (name, options)
    for typed, options in [
        ("blocked_words:fig, plum digits:5", {"blocked_words": "fig, plum", "digits": 5}),
        ('blocked_words:"fig, digits:5"', {"blocked_words": "fig, digits:5"}),
        ("timezone:“New York”", {"timezone": "New York"}),
        ("timezone:UTC +5:30", {"timezone": "UTC +5:30"}),
        ("timezone:Côte d'Ivoire", {"timezone": "Côte d'Ivoire"}),
        ("daily_channel:#games", {"daily_channel": "games"}),
    ]:
        assert read_command(f"/manage settings {typed}", commands, MENTIONS)[1] == options


def test_a_mistyped_command_says_why(commands):
    for line, reason in [
        ("/", "Type `/` to see them all"),
        ("/playx", "Did you mean `/play`?"),
        ("/manage setings", "`/manage settings`"),
        ("/play mood:clues", "no option `mood`. It has `mode`"),
        ("/play mode:clue", "Pick from `score`, `clues`"),
        ("/play mode:", "needs a value"),
        ("/play digits:4 digits:5", "given twice"),
        ("/play digits:four", "whole number"),
        ("/play team:maybe", "`true`, `false`"),
        ("/challenge member:@Zed", "Pick from `@Bob`."),
        ("/manage end", "needs `member`"),
        ("/privacy export now", "has no options"),
    ]:
        with pytest.raises(Mistyped, match=re.escape(reason)):
            read_command(line, commands, MENTIONS)


def test_every_option_of_every_command_can_be_typed(commands):
    samples = {
        "string": "fig",
        "integer": "4",
        "boolean": "true",
        "user": "Bob",
        "channel": "games",
    }
    for command in commands:
        typed = {
            each.display_name: each.choices[-1].value if each.choices else samples[each.type.name]
            for each in command.parameters
        }
        line = f"/{command.qualified_name} " + " ".join(f"{k}:{v}" for k, v in typed.items())
        name, options = read_command(line, commands, MENTIONS)
        assert (name, list(options)) == (command.qualified_name, list(typed))


@given(st.lists(st.sampled_from(["mode:", "digits:", "x:", '"', "'", " ", "\n", "²", "5", ":"])))
def test_no_line_raises_anything_but_its_reason(commands, pieces):
    with suppress(Mistyped):
        assert read_command("/play " + "".join(pieces), commands, MENTIONS)[0] == "play"
