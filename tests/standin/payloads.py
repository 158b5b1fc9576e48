"""Discord's JSON shapes, with the fields that discord.py needs."""

from typing import Any

Json = dict[str, Any]

BOT_ID, SERVER_ID, CHANNEL_ID = 900, 800, 700
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
ALL_PERMISSIONS = str(2**50 - 1)
PERMISSIONS_WITHOUT_BOT = str(1 << 14 | 1 << 15 | 1 << 17)
"""Embed Links, Attach Files and Mention Everyone."""
VIEW_CHANNEL = 1 << 10
INVITED_WITH = VIEW_CHANNEL | 1 << 11 | 1 << 38
TEXT, VOICE, CATEGORY, NEWS, STAGE, FORUM = 0, 2, 4, 5, 13, 15
HIDDEN_CHANNELS = {kind: 600 + kind for kind in (TEXT, VOICE, CATEGORY, NEWS, STAGE, FORUM)}
"""By type, the ids of the channels that the first server hides from the bot."""
_WHEN = "2026-01-01T00:00:00+00:00"


def user(user_id: int) -> Json:
    name = "Codebreaker" if user_id == BOT_ID else f"player{user_id}"
    basics = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}
    return basics | {"bot": user_id == BOT_ID}


def member(user_id: int, permissions: str = "0") -> Json:
    basics = {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0}
    return basics | {"permissions": permissions}


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Codebreaker",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": {"0": {}},
    }


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "games", "position": 0}


def hidden_channel(channel_id: int, kind: int, server_id: int) -> Json:
    """A channel that the bot may not view. Only its id, type and position are real."""
    everyone = {"id": str(server_id), "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
    hidden = {"type": kind, "name": "___hidden___", "flags": 1 << 17, "parent_id": None}
    voice = {"bitrate": 0, "user_limit": 0} if kind in (VOICE, STAGE) else {}
    return channel(channel_id) | hidden | voice | {"permission_overwrites": [everyone]}


def with_hidden_channels(server_id: int) -> Json:
    """The fields of a server that hides all but one of its channels from the bot."""
    hidden = [hidden_channel(id_, kind, server_id) for kind, id_ in HIDDEN_CHANNELS.items()]
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(INVITED_WITH)}
    channels = [channel(CHANNEL_ID), *hidden]
    return {"channels": channels, "roles": [everyone], "members": [member(BOT_ID)]}


def server(server_id: int) -> Json:
    plain = {"id": str(server_id), "name": "Stand-in", "channels": [channel(CHANNEL_ID)]}
    return plain | (with_hidden_channels(server_id) if server_id == SERVER_ID else {})


def message(message_id: int, channel_id: int, author_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(author_id),
        "type": 0,
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def command(name: str, options: Json, *, in_server: bool = True) -> Json:
    """A slash command's data. The option `member` is a user's id, and a dict is a channel."""
    kinds = {str: 3, int: 4, bool: 5}
    given: list[Json] = [
        {"name": key, "type": 6, "value": str(value)}
        if key == "member"
        else {"name": key, "type": 7, "value": value["id"]}
        if isinstance(value, dict)
        else {"name": key, "type": kinds[type(value)], "value": value}
        for key, value in options.items()
    ]
    name, _, subcommand = name.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    data: Json = {"id": "1", "type": 1, "name": name, "options": given}
    if channels := [value for value in options.values() if isinstance(value, dict)]:
        resolved = {each["id"]: each | {"permissions": ALL_PERMISSIONS} for each in channels}
        data["resolved"] = {"channels": resolved}
    if who := options.get("member"):
        data["resolved"] = {"users": {who: user(who)}}
        if in_server:
            data["resolved"]["members"] = {who: member(who)}
    return data


def registered(command: Json) -> Json:
    """A command as Discord gives it back: with fields added, and without those that are false."""

    def trimmed(value: Any) -> Any:
        if isinstance(value, list):
            return [trimmed(item) for item in value]
        if isinstance(value, dict):
            return {k: trimmed(v) for k, v in value.items() if v is not False and v != []}
        return value

    permissions = command.get("default_member_permissions")
    return {
        "description": "",  # which a user command is sent without
        **trimmed(command),
        "id": "1",
        "application_id": str(BOT_ID),
        "version": "1",
        "nsfw": False,
        "default_member_permissions": permissions and str(permissions),
    }


def untranslated(value: Any) -> Any:
    if isinstance(value, list):
        return [untranslated(item) for item in value]
    if isinstance(value, dict):
        return {k: untranslated(v) for k, v in value.items() if not k.endswith("_localizations")}
    return value


def submission(form: Json, values: tuple[str, ...]) -> Json:
    """A form as it is sent back. Fields without a value keep what they were filled in with."""
    given = iter(values)
    fields = [
        {"type": 18, "component": field | {"value": next(given, field.get("value", ""))}}
        if (field := part.get("component"))
        else {"type": part["type"], "id": number}
        for number, part in enumerate(form["components"], start=1)
    ]
    return {"custom_id": form["custom_id"], "components": fields}
