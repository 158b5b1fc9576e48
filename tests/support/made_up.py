"""Words for filling a list of blocked ones."""

from itertools import islice, product


def made_up_words(count: int) -> list[str]:
    """Different words of six letters that are in no dictionary."""
    return ["qzq" + "".join(end) for end in islice(product("bcdfghjklmnp", repeat=3), count)]
