"""The ways in which a call to Discord fails, and what each calls for."""

import math
import re

import aiohttp
import discord

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a failed call to Discord can raise. A timeout is an `OSError`."""

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_TOO_MANY_EDITS, _THREAD_ARCHIVED, _THREAD_LOCKED = 30046, 50083, 160005
_ALREADY_ANSWERED = 40060
_FIELDS_NAMED = 5
_UNSTATED_LOCKOUT = 60
"""Seconds assumed for a Cloudflare lockout that does not say how long it lasts."""

LOCKOUT_ADVICE = (
    "Too many refused calls came from this address, perhaps from other bots that share it. "
    "Restarting does not help. If it happens again, move to an address of your own."
)


def may_pass(error: BaseException) -> bool:
    """Whether trying again later could work. Repeating other errors leads to a lockout."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return True


def is_malformed(error: BaseException) -> bool:
    """Whether Discord objects to what was sent, and might take something else in its place."""
    is_400 = isinstance(error, discord.HTTPException) and error.status == 400
    return is_400 and _code(error) != _ALREADY_ANSWERED


def lockout_seconds(response: aiohttp.ClientResponse) -> int:
    """The seconds of a Cloudflare lockout, or 0. Discord's own 429 is JSON with a Via header."""
    if response.status != 429 or ("Via" in response.headers and "json" in response.content_type):
        return 0
    wait = response.headers.get("Retry-After", "")
    return int(wait) if wait.isdecimal() and int(wait) else _UNSTATED_LOCKOUT


def describe_lockout(seconds: float) -> str:
    return (
        "banned from Discord by Cloudflare, which blocks this machine's address for at least "
        f"{math.ceil(seconds / 60)} min more"
    )


def channel_is_gone(error: BaseException) -> bool:
    return _code(error) in (_UNKNOWN_CHANNEL, _THREAD_LOCKED)


def message_is_gone(error: BaseException) -> bool:
    return _code(error) == _UNKNOWN_MESSAGE


def thread_is_archived(error: BaseException) -> bool:
    return _code(error) == _THREAD_ARCHIVED


def needs_new_message(error: BaseException) -> bool:
    """Whether a message that could not be edited could be posted afresh."""
    codes = (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED)
    return _code(error) in codes or isinstance(error, discord.RateLimited)


def describe(error: BaseException) -> str:
    """Word an error for the log. Its own text can quote a secret or an interaction's token."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    fields = re.findall(r"(?m)^In ([\w.-]+):", error.text)[:_FIELDS_NAMED]
    where = f", in {', '.join(fields)}" if fields else ""
    return f"HTTP {error.status}, code {error.code}{where}"


def _code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None
