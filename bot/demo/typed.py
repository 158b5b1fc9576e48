"""Reads a command that was typed out in full, such as `/play mode:clues`.

Discord's own client does this, but SimCord's page sends such a line as chat.
"""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType as Type
from discord import app_commands

Command = app_commands.Command[Any, ..., Any]

_QUOTED = r"""(?:"[^"]*"|“[^”]*”|'[^']*')"""
_OPTION = re.compile(rf"(?<!\S)([a-z_]+):\s*({_QUOTED}(?!\S))?", re.IGNORECASE)
_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False}


class Mistyped(ValueError):
    """A typed command cannot be run. The message tells the player why."""


def is_command(line: str) -> bool:
    return _bare(line).startswith("/")


def read_command(
    line: str, commands: Iterable[Command], mentions: Mapping[str, object]
) -> tuple[str, dict[str, object]]:
    """Return the full name and the options of the command in a line, or raise `Mistyped`.

    `mentions` maps each `@member` and `#channel` that may be typed to the option's value.
    """
    command, rest = _find(_bare(line).removeprefix("/").lstrip(), commands)
    name = command.qualified_name
    parameters = {each.display_name: each for each in command.parameters}
    options: dict[str, object] = {}
    for option, text in _split(rest, unnamed=next(iter(parameters), "")):
        if not parameters:
            raise Mistyped(f"`/{name}` has no options.")
        if option not in parameters:
            raise Mistyped(f"`/{name}` has no option `{option}`. It has {_listed(parameters)}.")
        if option in options:
            raise Mistyped(f"`{option}` is given twice.")
        if not text:
            raise Mistyped(f"`{option}` needs a value after its colon.")
        options[option] = _value(parameters[option], text, mentions)
    for option, parameter in parameters.items():
        if parameter.required and option not in options:
            raise Mistyped(f"`/{name}` needs `{option}`. {parameter.description}")
    return name, options


def _bare(line: str) -> str:
    """Remove the backticks that a command has when it is copied from the manual."""
    return line.replace("`", "").strip()


def _find(text: str, commands: Iterable[Command]) -> tuple[Command, str]:
    """Return the command that the text begins with, and the rest of the text."""
    by_name = {command.qualified_name: command for command in commands}
    for name, command in by_name.items():
        if found := re.match(r"\s+".join(name.split()) + r"(?!\S)", text, re.IGNORECASE):
            return command, text[found.end() :]
    first = (text.lower().split() or [""])[0]
    if group := [f"/{name}" for name in by_name if name.startswith(f"{first} ")]:
        raise Mistyped(f"`/{first}` is the start of {_listed(group)}. Type one of those.")
    roots = {name.split()[0] for name in by_name}
    close = difflib.get_close_matches(first, roots, n=1)
    advice = f"Did you mean `/{close[0]}`?" if close else "Type `/` to see them all."
    raise Mistyped(f"There is no command `/{first}`. {advice}")


def _split(text: str, unnamed: str) -> list[tuple[str, str]]:
    """Split text into options' names and values. Text before any name is given to `unnamed`."""
    before, *parts = _OPTION.split(text)
    pairs = [(unnamed, before)] if before.strip() else []
    for name, quoted, rest in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        pairs.append((name.lower(), (quoted or "") + rest))
    return [(name, _unquoted(value.strip())) for name, value in pairs]


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(_QUOTED, value) else value


def _value(parameter: app_commands.Parameter, text: str, mentions: Mapping[str, object]) -> object:
    if choices := parameter.choices:
        values = {str(choice.value): choice.value for choice in choices}
        return _pick(parameter, text, values, {choice.name: choice.value for choice in choices})
    match parameter.type:
        case Type.boolean:
            return _pick(parameter, text, _BOOLEANS, {})
        case Type.user | Type.channel:
            sign = "@" if parameter.type is Type.user else "#"
            known = {name: each for name, each in mentions.items() if name.startswith(sign)}
            return _pick(parameter, text, known, {name[1:]: known[name] for name in known})
        case Type.integer:
            try:
                return int(text)
            except ValueError:
                name = parameter.display_name
                raise Mistyped(f"`{name}` takes a whole number, not `{text}`.") from None
        case _:
            return text


def _pick(
    parameter: app_commands.Parameter,
    text: str,
    offered: Mapping[str, object],
    also_taken: Mapping[str, object],
) -> object:
    """Return the value that the text names. A refusal lists `offered`, but not `also_taken`."""
    for name, value in (*offered.items(), *also_taken.items()):
        if name.casefold() == text.casefold():
            return value
    raise Mistyped(f"`{parameter.display_name}` can't be `{text}`. Pick from {_listed(offered)}.")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
