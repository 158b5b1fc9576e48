"""The ways in which a call to Discord fails, and what each calls for."""

import math
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a failed call to Discord can raise. A timeout is an `OSError`."""

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_TOO_MANY_EDITS, _THREAD_ARCHIVED, _THREAD_LOCKED = 30046, 50083, 160005
_ALREADY_ANSWERED = 40060
_BAD_PAYLOAD = (0, 50006, 50035, 50109)
"""Discord's codes for a bad request, an empty message, an invalid field and invalid JSON."""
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


def is_our_fault(error: BaseException) -> bool:
    """Whether what was sent is wrong anywhere. AutoMod and archived threads also answer 400."""
    return is_malformed(error) and _code(error) in _BAD_PAYLOAD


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
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"HTTP {error.status} from the proxy"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"bad certificate: {getattr(error.certificate_error, 'verify_message', 'unknown')}"
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    # Only this undocumented attribute has Discord's code for each field.
    fields = ", ".join(_bad_fields(getattr(error, "_errors", None)))
    return f"HTTP {error.status}, code {error.code}{fields and f', in {fields}'}"


def _bad_fields(errors: Any, *path: str) -> Iterator[str]:
    for key, inner in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            codes = " ".join(str(each.get("code")) for each in inner)
            yield f"{'.'.join(path) or 'the whole'} ({codes})"
        else:
            yield from _bad_fields(inner, *path, key)


def _code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None
