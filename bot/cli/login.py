"""Logging in to Discord: retrying temporary failures, and explaining those the host must fix."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import discord

from bot.client import Codebreaker
from bot.delivery.failures import (
    CALL_ERRORS,
    LOCKOUT_ADVICE,
    describe,
    describe_lockout,
    lockout_seconds,
    may_pass,
)
from bot.hosting import restarts
from bot.settings import Settings, SettingsProblem

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 2, 60
"""Seconds between attempts to log in. The wait doubles after each failure."""

_LOGIN_ERRORS = (*CALL_ERRORS, discord.GatewayNotFound)
_UNKNOWN_ISSUER = (2, 19, 20, 21)
"""OpenSSL's codes for a certificate that leads to no trusted root."""
_NO_ROOTS = (
    "Python does not trust Discord's certificate, as it lacks the root certificates. On a Mac, run "
    "`Install Certificates.command` in Python's folder under Applications. On Linux, install "
    "ca-certificates. Or set SSL_CERT_FILE, in the environment and not in .env, to a file of them, "
    "which must include that of any proxy that inspects traffic."
)
_PORTAL = "Open your application at https://discord.com/developers/applications"
_GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, create or pick your application, and under "
    "Bot press Reset Token. Set it as DISCORD_TOKEN, in the environment or in a file named .env, "
    "or as [discord] token in config.toml."
)


async def connect_with_retries(bot: Codebreaker, token: str) -> None:
    """Log in and stay connected. This retries, as platforms give up on a bot that keeps exiting."""
    await restarts.wait_for_turn(bot.runner)
    wait, logged_in = FIRST_WAIT, False
    while True:
        try:
            if not logged_in:
                await bot.login(token)
                logged_in = True
                _require_playable(bot)
            await bot.connect()
            return
        except _LOGIN_ERRORS as error:
            if bot.is_closed() or _lacks_roots(error) or not may_pass(_cause(error)):
                raise
            if not _lockout_seconds(error):  # the pacer reports a ban, and sits it out
                log.warning("%s The bot tries again in %d seconds.", _unreachable(error), wait)
        if not logged_in:
            await bot.forget_failed_login()
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)


def require_token(settings: Settings) -> None:
    if not settings.token:
        raise SettingsProblem(
            f"There is no Discord token. {_GET_A_TOKEN}\n"
            f"The names must be exact (.env, not .env.txt), and the file must be in {Path.cwd()}.\n"
            "To try the bot without one, run the demo: `make demo` or `codebreaker demo`."
        )


def endpoint_problem(application: discord.AppInfo) -> str:
    if not application.interactions_endpoint_url:
        return ""
    return (
        "An Interactions Endpoint URL is set, so Discord sends every command and button there and "
        f"none to the bot. {_PORTAL}, and under General Information empty that field."
    )


def code_grant_problem(application: discord.AppInfo) -> str:
    if not application.bot_require_code_grant:
        return ""
    return (
        "Requires OAuth2 Code Grant is on, so the invite link cannot add the bot to a server. "
        f"{_PORTAL}, and under Bot turn it off."
    )


@contextmanager
def explained_login() -> Iterator[None]:
    """Turn a failure to log in into a `SettingsProblem` that names the cause and the fix."""
    try:
        yield
    except discord.LoginFailure:
        raise SettingsProblem(f"Discord rejected the token. {_GET_A_TOKEN}") from None
    except discord.ConnectionClosed as error:
        raise SettingsProblem(
            f"Discord closed the connection with code {error.code}. If the token was reset, set "
            "the new one in DISCORD_TOKEN; otherwise start again."
        ) from None
    except _LOGIN_ERRORS as error:
        if seconds := _lockout_seconds(error):
            raise SettingsProblem(
                f"The bot is {describe_lockout(seconds)}. {LOCKOUT_ADVICE}"
            ) from None
        raise SettingsProblem(_NO_ROOTS if _lacks_roots(error) else _unreachable(error)) from None


def _require_playable(bot: Codebreaker) -> None:
    assert bot.application
    if problem := endpoint_problem(bot.application):
        raise SettingsProblem(problem)
    if problem := code_grant_problem(bot.application):  # servers that have the bot can still play
        log.warning("%s", problem)


def _unreachable(error: Exception) -> str:
    return (
        f"Discord is unreachable ({describe(_cause(error))}). Check this machine's network, "
        "firewall, clock and HTTPS_PROXY, and https://discordstatus.com."
    )


def _lacks_roots(error: Exception) -> bool:
    certificate_error = getattr(_cause(error), "certificate_error", None)
    return getattr(certificate_error, "verify_code", None) in _UNKNOWN_ISSUER


def _lockout_seconds(error: Exception) -> int | None:
    response = getattr(_cause(error), "response", None)
    return lockout_seconds(response) if response else None


def _cause(error: Exception) -> BaseException:
    return (error.__cause__ or error) if isinstance(error, discord.GatewayNotFound) else error
