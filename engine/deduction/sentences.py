"""Every sentence of an explanation.

A line reads a clue, sets the marks beside it, and concludes. `digits` is always a tuple of digits,
to be joined as a list, and positions are numbered from 1.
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
        "`{code}` scored {score}, so it has {count} digit of the code.",
        "`{code}` scored {score}, so it has {count} digits of the code.",
        count,
        code=code,
        score=score,
    )


def lacks(code: str, score: str, count: int) -> Phrase:
    return plural(
        "`{code}` scored {score}, so the code needs {count} more digit, from outside `{code}`.",
        "`{code}` scored {score}, so the code needs {count} more digits, from outside `{code}`.",
        count,
        code=code,
        score=score,
    )


def exact(code: str, score: str, count: int) -> Phrase:
    if not count:
        template = N_("`{code}` scored {score}, so none of its digits is in the right place.")
        return Phrase(template, {"code": code, "score": score})
    return plural(
        "`{code}` scored {score}, so it has {count} digit in the right place.",
        "`{code}` scored {score}, so it has {count} digits in the right place.",
        count,
        code=code,
        score=score,
    )


def misplaced(code: str, score: str, count: int) -> Phrase:
    if not count:
        template = N_("`{code}` scored {score}, so it has no right digit in a wrong place.")
        return Phrase(template, {"code": code, "score": score})
    return plural(
        "`{code}` scored {score}, so it has {count} right digit in a wrong place.",
        "`{code}` scored {score}, so it has {count} right digits in wrong places.",
        count,
        code=code,
        score=score,
    )


def code_length(length: int) -> Phrase:
    return Phrase(N_("The code has {length} digits."), {"length": length})


# What the marks say about the digits that the sentence before has counted.


def found(digits: Digits) -> Phrase:
    return plural("We know it: {digits}.", "We know them: {digits}.", len(digits), digits=digits)


def only(digits: Digits) -> Phrase:
    return plural(
        "That can only be {digits}.", "Those can only be {digits}.", len(digits), digits=digits
    )


def too_many(digits: Digits) -> Phrase:
    return plural(
        "But {digits} would be one too many.",
        "But {digits} would be too many.",
        len(digits),
        digits=digits,
    )


def too_few(digits: Digits) -> Phrase:
    if not digits:
        return Phrase(N_("But no digit is left for that."))
    return plural(
        "But only {digits} is left for that.",
        "But only {digits} are left for that.",
        len(digits),
        digits=digits,
    )


# Two clues compared.


def already(digits: Digits) -> Phrase:
    return Phrase(N_("We already have {digits}."), {"digits": digits})


def room(count: int, digits: Digits) -> Phrase:
    return plural(
        "So at most {count} digit of the group {digits} is in.",
        "So at most {count} digits of the group {digits} are in.",
        count,
        digits=digits,
    )


def needs(count: int, digits: Digits) -> Phrase:
    if not digits:
        return Phrase(N_("That can only come from the group."))
    return plural(
        "With at most {count} digit from that group, the rest can only be {digits}.",
        "With at most {count} digits from that group, the rest can only be {digits}.",
        count,
        digits=digits,
    )


def no_room_inside(count: int, code: str) -> Phrase:
    return plural(
        "The group must then supply {count} digit, so no further digit of `{code}` can be in.",
        "The group must then supply {count} digits, so no further digit of `{code}` can be in.",
        count,
        code=code,
    )


def no_room_outside(count: int, code: str) -> Phrase:
    return plural(
        "The group must then supply {count} digit, so no further digit from outside `{code}` "
        "can be in.",
        "The group must then supply {count} digits, so no further digit from outside `{code}` "
        "can be in.",
        count,
        code=code,
    )


# Positions.


def last_digit(digit: str, position: int) -> Phrase:
    template = N_("Position {position} can only hold {digit}.")
    return Phrase(template, {"digit": digit, "position": position})


def last_position(digit: str, position: int) -> Phrase:
    template = N_("{digit} is in, and only position {position} is left for it.")
    return Phrase(template, {"digit": digit, "position": position})


def crowded_out(digits: Digits) -> Phrase:
    return plural(
        "That leaves no position for {digits}, so it is out.",
        "That leaves no position for {digits}, so they are out.",
        len(digits),
        digits=digits,
    )


def no_digit(position: int) -> Phrase:
    return Phrase(N_("But no digit is left for position {position}."), {"position": position})


def no_position(digit: str) -> Phrase:
    return Phrase(N_("But {digit} is in, and no position is left for it."), {"digit": digit})


# Suppositions.


def suppose_in(digit: str) -> Phrase:
    return Phrase(N_("Suppose {digit} is in."), {"digit": digit})


def suppose_out(digit: str) -> Phrase:
    return Phrase(N_("Suppose {digit} is out."), {"digit": digit})


def suppose_at(digit: str, position: int) -> Phrase:
    template = N_("Suppose {digit} is in position {position}.")
    return Phrase(template, {"digit": digit, "position": position})


def impossible() -> Phrase:
    return Phrase(N_("What we supposed cannot be."))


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
    return plural(
        "So {digits} is not where `{code}` has it.",
        "So {digits} are not where `{code}` has them.",
        len(digits),
        digits=digits,
        code=code,
    )


def so_there_or_out(digits: Digits, code: str) -> Phrase:
    return plural(
        "So {digits} can only be where `{code}` has it, if anywhere.",
        "So {digits} can only be where `{code}` has them, if anywhere.",
        len(digits),
        digits=digits,
        code=code,
    )


def solved(code: str) -> Phrase:
    return Phrase(N_("The code is `{code}`."), {"code": code})
