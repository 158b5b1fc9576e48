"""The hash that is stored in place of the id of a player who has deleted their data."""

import hmac


def keyed_hash(key: bytes, *user_ids: int) -> bytes:
    """A value by which a user, or a pair in either order, is recognised, but that holds no id."""
    return hmac.digest(key, " ".join(map(str, sorted(user_ids))).encode(), "sha256")
