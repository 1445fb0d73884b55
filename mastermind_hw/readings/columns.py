"""Which column of a file of readings is which, by the names that people give them."""

import re
from collections.abc import Sequence

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.text import plain_name

LABEL = "label"
CHANNELS = {"r": "r", "g": "g", "b": "b", "c": "c", "red": "r", "green": "g", "blue": "b", "clear": "c"}
LABEL_WORDS = (LABEL, "class", "name", "colour", "color", "category", "target")
AFFIXES = ("raw", "value", "val", "counts", "count", "channel", "reading", "frequency", "freq", "intensity")

_AFFIX, _WORD = "|".join(AFFIXES), "|".join(LABEL_WORDS)
_CHANNEL = re.compile(rf"(?:{_AFFIX})?({'|'.join(CHANNELS)})(?:{_AFFIX})?")
_LABEL = re.compile(rf"(?:true|actual)?(?:{_WORD}){{1,2}}s?")
_UNIT = re.compile(r"(?<=.)[(\[][^()\[\]]*[)\]]$")


def _exact_role(cell: str) -> str:
    name = plain_name(cell).strip('\ufeff" ')
    return LABEL if name == LABEL else CHANNELS.get(name, "")


def _loose_role(cell: str) -> str:
    # `%` and the like stay, since `r%` is no count.
    name = re.sub(r"""[\s_.:#'"\ufeff-]""", "", _UNIT.sub("", plain_name(cell)))
    if channel := _CHANNEL.fullmatch(name):
        return CHANNELS[channel[1]]
    return LABEL if _LABEL.fullmatch(name) else ""


def roles_of(header: Sequence[str]) -> list[str]:
    """Each cell's role: label, r, g, b, c or "". An exact name wins over a looser one for the same role."""
    plain = [_exact_role(cell) for cell in header]
    taken = set(plain)
    loose = [role if (role := _loose_role(cell)) not in taken else "" for cell in header]
    return [one or other for one, other in zip(plain, loose, strict=True)]


def parse_columns(text: str) -> list[str]:
    """The roles in a value of `--columns`."""
    names = text.split(",")
    roles = roles_of(names)
    advice = "Name each column in order: r, g, b, c, label, or - for one to skip. For example r,g,b,-,label."
    for name, role in zip(names, roles, strict=True):
        if not role and name.strip() not in ("-", "_", ""):
            raise BadInput(f"--columns: {quoted(name.strip())} is no column that is read", advice)
        if role and roles.count(role) > 1:
            raise BadInput(f"--columns names {role} twice", advice)
    if lacking := [role for role in "rgb" if role not in roles]:
        raise BadInput(f"--columns lacks {', '.join(lacking)}", advice)
    return roles
