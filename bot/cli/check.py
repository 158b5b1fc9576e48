"""`codebreaker check`: everything that could stop the bot from starting, each with its fix."""

import asyncio
from pathlib import Path

import discord

from bot.cli.login import code_grant_problem, endpoint_problem, explained_login, require_token
from bot.cli.serve import start_logging
from bot.delivery.permissions import invite_link, user_install_link
from bot.delivery.proxy import ProxiedConnector, configured_proxy
from bot.settings import Settings, SettingsProblem, load_settings
from bot.store.disk import files
from bot.store.disk.files import DatabaseProblem

LOGIN_SECONDS = 20
_PRIVATE_USER_INSTALL = (
    "User Install is on but Public Bot is off, so probably only you can add the app to an account. "
    "To let players add it, turn Public Bot on, under Bot in the developer portal. Anybody can "
    "then add the bot to a server too."
)


async def check(config: Path | None) -> int:
    """Print a line for each check, and return the exit status. Nothing is changed."""
    start_logging("ERROR")
    try:
        settings = load_settings(config)
    except SettingsProblem as problem:
        print(f"PROBLEM  Settings: {problem}")
        return 1
    print("ok       Settings")
    for warning in settings.warnings:
        print(f"warning  Settings: {warning}")
    status = 0
    for name, examine in (("Database", _database), ("Token", _token)):
        try:
            print(f"ok       {name}: {await examine(settings)}")
        except (SettingsProblem, DatabaseProblem) as problem:
            print(f"PROBLEM  {name}: {problem}")
            status = 1
    return status


async def _database(settings: Settings) -> str:
    files.require_writable(settings.database)
    version = files.inspect(settings.database, thorough=True)
    state = f"format {version}, intact" if version else "new, created at the first start"
    return f"{settings.database.resolve()} ({state})"


async def _token(settings: Settings) -> str:
    require_token(settings)
    connector = ProxiedConnector(configured_proxy())
    # Logging in opens no gateway connection, so it does not disturb a running bot.
    async with discord.Client(intents=discord.Intents.none(), connector=connector) as client:
        with explained_login():
            await asyncio.wait_for(client.login(settings.token), LOGIN_SECONDS)
        assert client.application
        found = endpoint_problem(client.application), code_grant_problem(client.application)
        if any(found):
            raise SettingsProblem("\n".join(("accepted, but:", *filter(None, found))))
        links = f"Invite link: {invite_link(client.application.id)}"
        if client.application.user_integration_config:
            links += f"\nLink for players' own accounts: {user_install_link(client.application.id)}"
            if not client.application.bot_public:
                links += f"\n\nwarning  {_PRIVATE_USER_INSTALL}"
        return f"accepted for {client.user}\n\n{links}"
