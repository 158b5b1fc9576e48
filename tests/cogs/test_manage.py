"""The manage and privacy cogs."""

from threading import current_thread

import pytest


@pytest.mark.parametrize("name", ["manage settings", "manage end", "manage reset"])
async def test_manage_needs_manage_server(bot, alice, name):
    options = {} if name == "manage settings" else {"member": alice.member}
    assert "Manage Server" in (await alice.slash(name, **options)).refusal
    assert bot.tree.get_command("manage").default_permissions.manage_guild


async def test_so_does_its_confirm_button(alice, manager):
    await alice.slash("play")
    await alice.slash("guess", text="1234")
    question = await manager.slash("manage reset")
    manager.permissions.manage_guild = False
    assert "Manage Server" in (await manager.press(question, "Reset")).refusal
    assert "**#1** Alice" in (await alice.slash("leaderboard")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"timezone": "Atlantis"}, "time zone"),
        ({"blocked_words": "f1ne, n0t"}, "letters A to Z"),
        ({"clear": "digits"}, "both set and cleared"),
    ],
)
async def test_one_bad_setting_changes_none(manager, options, cause):
    assert cause in (await manager.slash("manage settings", digits=7, **options)).refusal
    assert "**Digits:** 4" in (await manager.slash("manage settings")).refusal


async def test_ending_the_game_of_a_member_who_has_none(manager, alice):
    assert "no game" in (await manager.slash("manage end", member=alice.member)).refusal


async def test_data_is_deleted_only_by_the_delete_button(alice):
    await alice.slash("play")
    question = await alice.slash("privacy delete")
    assert b"Alice" in (await alice.slash("privacy export")).post.file.fp.read()
    await alice.press(question, "Delete")
    assert b"Alice" not in (await alice.slash("privacy export")).post.file.fp.read()


async def test_an_export_uses_neither_connection_that_games_use(bot, alice, monkeypatch):
    threads = []
    monkeypatch.setattr(
        "bot.play.people.privacy.export", lambda tx, user_id: threads.append(current_thread()) or {}
    )
    await alice.slash("privacy export")
    shared = [await run(lambda tx: current_thread()) for run in (bot.runner.read, bot.runner.write)]
    assert len({*threads, *shared, current_thread()}) == 4
