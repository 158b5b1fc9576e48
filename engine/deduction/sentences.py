"""Every sentence of an explanation.

A line reads a clue, sets the marks beside it, and concludes. `digits` is always a tuple of digits,
to be joined as a list, and positions are numbered from 1. A lone digit is "the 4" wherever it could
be read as a count or a position.
"""

from engine.phrases import N_, Phrase, plural

Digits = tuple[str, ...]

# What a clue says.


def none_in(code: str, score: str) -> Phrase:
    fields = {"code": code, "score": score, "digits": tuple(code)}
    return Phrase(N_("`{code}` scored {score}, so {digits} are out."), fields)


def all_in(code: str, score: str) -> Phrase:
    fields = {"code": code, "score": score, "digits": tuple(code)}
    return Phrase(N_("`{code}` scored {score}, so {digits} are all in."), fields)


def has(code: str, score: str, count: int) -> Phrase:
    return plural(
        "`{code}` scored {score}, so exactly {count} of its digits is in the code.",
        "`{code}` scored {score}, so exactly {count} of its digits are in the code.",
        count,
        code=code,
        score=score,
    )


def lacks(code: str, score: str, count: int) -> Phrase:
    return plural(
        "`{code}` scored {score}, so the code has {count} digit that is not in `{code}`.",
        "`{code}` scored {score}, so the code has {count} digits that are not in `{code}`.",
        count,
        code=code,
        score=score,
    )


def exact(code: str, score: str, count: int) -> Phrase:
    if not count:
        template = N_("`{code}` scored {score}, so none of its digits is in the right place.")
        return Phrase(template, {"code": code, "score": score})
    return plural(
        "`{code}` scored {score}, so exactly {count} of its digits is in the right place.",
        "`{code}` scored {score}, so exactly {count} of its digits are in the right place.",
        count,
        code=code,
        score=score,
    )


def misplaced(code: str, score: str, count: int) -> Phrase:
    if not count:
        template = N_(
            "`{code}` scored {score}, so each of its digits is either in the right place or out."
        )
        return Phrase(template, {"code": code, "score": score})
    return plural(
        "`{code}` scored {score}, so exactly {count} of its digits belongs in another position.",
        "`{code}` scored {score}, so exactly {count} of its digits belong in other positions.",
        count,
        code=code,
        score=score,
    )


def code_length(length: int) -> Phrase:
    return Phrase(N_("The code has {length} digits."), {"length": length})


# What the marks say about the digits that the sentence before has counted.


def found(digits: Digits) -> Phrase:
    return plural(
        "We already know that it is the {digits}.",
        "We already know that they are {digits}.",
        len(digits),
        digits=digits,
    )


def only(digits: Digits) -> Phrase:
    return plural(
        "That can only be the {digits}.", "Those can only be {digits}.", len(digits), digits=digits
    )


def too_many(digits: Digits) -> Phrase:
    return plural(
        "But the {digits} would be one too many.",
        "But we have {digits}, which is too many.",
        len(digits),
        digits=digits,
    )


def too_few(digits: Digits) -> Phrase:
    if not digits:
        return Phrase(N_("But no such digit is still possible."))
    return plural(
        "But only the {digits} is still possible.",
        "But only {digits} are still possible.",
        len(digits),
        digits=digits,
    )


# Two clues compared.


def already(digits: Digits) -> Phrase:
    return plural(
        "One of them is the {digits}.", "They include {digits}.", len(digits), digits=digits
    )


def room_in(count: int, group: Digits) -> Phrase:
    return Phrase(N_("That allows at most {count} of {group}."), {"count": count, "group": group})


def needs(room: int, group: Digits, digits: Digits) -> Phrase:
    if not digits:
        return Phrase(N_("Only {group} are left to choose from."), {"group": group})
    return plural(
        "At most {room} can come from {group}, so we need the {digits} too.",
        "At most {room} can come from {group}, so we need {digits} too.",
        len(digits),
        room=room,
        group=group,
        digits=digits,
    )


def no_room_inside(count: int, group: Digits, code: str) -> Phrase:
    template = N_(
        "The code then has {count} of {group}, and no room for another digit of `{code}`."
    )
    return Phrase(template, {"count": count, "group": group, "code": code})


def no_room_outside(count: int, group: Digits, code: str) -> Phrase:
    template = N_(
        "The code then has {count} of {group}, and no room for another digit from outside `{code}`."
    )
    return Phrase(template, {"count": count, "group": group, "code": code})


# Positions.


def last_digit(digit: str, position: int) -> Phrase:
    template = N_("Only the {digit} is left for position {position}, so it goes there.")
    return Phrase(template, {"digit": digit, "position": position})


def last_position(digit: str, position: int) -> Phrase:
    template = N_("The {digit} is in the code, and only position {position} is left for it.")
    return Phrase(template, {"digit": digit, "position": position})


def crowded_out(digits: Digits) -> Phrase:
    return plural(
        "That leaves no position for the {digits}, so it is out.",
        "That leaves no position for {digits}, so they are out.",
        len(digits),
        digits=digits,
    )


def no_digit(position: int) -> Phrase:
    return Phrase(N_("But no digit is left for position {position}."), {"position": position})


def no_position(digit: str) -> Phrase:
    return Phrase(
        N_("But the {digit} is in the code, and no position is left for it."), {"digit": digit}
    )


# Suppositions.


def suppose_in(digit: str) -> Phrase:
    return Phrase(N_("Suppose {digit} is in the code."), {"digit": digit})


def suppose_out(digit: str) -> Phrase:
    return Phrase(N_("Suppose {digit} is out."), {"digit": digit})


def suppose_at(digit: str, position: int) -> Phrase:
    template = N_("Suppose {digit} is in position {position}.")
    return Phrase(template, {"digit": digit, "position": position})


def impossible() -> Phrase:
    return Phrase(N_("What we supposed is impossible."))


# Conclusions.


def so_in(digits: Digits) -> Phrase:
    return plural("So {digits} is in.", "So {digits} are in.", len(digits), digits=digits)


def so_out(digits: Digits) -> Phrase:
    return plural("So {digits} is out.", "So {digits} are out.", len(digits), digits=digits)


def so_at(digit: str, position: int) -> Phrase:
    template = N_("So {digit} is in position {position}.")
    return Phrase(template, {"digit": digit, "position": position})


def so_not_at(digit: str, position: int) -> Phrase:
    template = N_("So {digit} is not in position {position}.")
    return Phrase(template, {"digit": digit, "position": position})


def so_not_there(digits: Digits, code: str) -> Phrase:
    """Say of several digits what `so_not_at` says of one."""
    template = N_("So {digits} are not where `{code}` has them.")
    return Phrase(template, {"digits": digits, "code": code})


def so_there_or_out(digits: Digits, code: str) -> Phrase:
    """Say of several digits what `so_at_or_out` says of one."""
    template = N_("So {digits} are each either where `{code}` has them, or out.")
    return Phrase(template, {"digits": digits, "code": code})


def so_at_or_out(digit: str, position: int) -> Phrase:
    template = N_("So {digit} is either in position {position} or out.")
    return Phrase(template, {"digit": digit, "position": position})


def solved(code: str) -> Phrase:
    return Phrase(N_("The code is `{code}`."), {"code": code})
