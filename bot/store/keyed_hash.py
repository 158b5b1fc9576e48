"""The hash that is stored in place of the id of a player who has deleted their data."""

import hmac


def keyed_hash(key: bytes, user_id: int) -> bytes:
    """A value by which the user can be recognised when they come back, but that is not their id."""
    return hmac.digest(key, str(user_id).encode(), "sha256")
