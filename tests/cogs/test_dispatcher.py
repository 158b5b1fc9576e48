"""What holds for every command and button."""

import json
import re

import discord

from bot.ui import ids


async def test_the_61st_action_in_ten_seconds_is_refused_for_that_player_only(alice, bob, clock):
    for _ in range(60):
        assert "too fast" not in (await alice.slash("help")).text
    assert "too fast" in (await alice.slash("play")).refusal
    assert not (await bob.slash("play")).private
    clock.now += 10
    assert not (await alice.slash("play")).private


async def test_a_bug_gets_an_apology_and_a_log_line(alice, monkeypatch, caplog):
    monkeypatch.setattr("engine.targets.code.new_secret", lambda *_: 1 / 0)
    assert "Sorry" in (await alice.slash("play")).refusal
    assert "ZeroDivisionError" in caplog.text


async def test_an_unknown_button_or_game_is_answered(alice):
    assert "don't know that button" in (await alice.send_id("cb:later-version:1")).refusal
    assert "no longer exists" in (await alice.send_id("cb:guess:12345")).refusal


async def test_every_action_has_a_handler(bot):
    assert set(bot.dispatcher.routes) == set(ids.ACTIONS.values())


async def test_no_privileged_intent_is_asked_for(bot):
    assert {name for name, wanted in bot.intents if wanted} == {"guilds", "dm_messages"}


async def test_commands_that_need_a_server_are_not_offered_in_dms(bot):
    contexts = {c.name: c.to_dict(bot.tree)["contexts"] for c in bot.tree.get_commands()}
    server_only = {name for name, allowed in contexts.items() if allowed == [0]}
    assert server_only == {
        "daily",
        "leaderboard",
        "manage",
        "moderate",
        "race",
    }


async def test_the_commands_are_within_discords_limits(bot):
    def check(entry):
        assert re.fullmatch(r"[a-z_]{1,32}", entry["name"])
        assert 1 < len(entry["description"]) <= 100
        assert len(entry.get("options", [])) <= 25
        assert len(entry.get("choices", [])) <= 25
        for option in entry.get("options", []):
            check(option)

    for command in bot.tree.get_commands():
        payload = command.to_dict(bot.tree)
        if payload["type"] == discord.AppCommandType.user.value:
            assert (payload["name"], payload.get("description")) == ("Challenge", None)
        else:
            check(payload)
        assert len(json.dumps(payload)) <= 8000
        assert payload["integration_types"] == [0]
