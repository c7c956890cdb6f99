"""The marks and credits that stand around a name and are no part of it."""

import re

from dcap.pipeline.extract.text import BULLETS

_MARK = rf"[{BULLETS}*=_~<>:|\- \u25a0-\u27bf]"  # with Unicode's shapes and stars
# These may be the name's own, as in ".45 Revolver", "Ogre R.C.C." and "Mark II+".
OPENING = re.compile(rf"(?:{_MARK}|[—–] |[.+#]{{2,}} |[.+#](?! ?\d)){{0,40}}")
_CLOSING = re.compile(rf"(?:{_MARK}|[—–]|(?<![\w)\"”.+#])[.+#]++|\[edit\]){{0,40}}$")
# How it is said, or whose idea it was. "(used by Scouts)" is neither, and "(Heavy Tank based on...)" says what it is.
_SAID = r"(?i:pronounced|pron\.|based (?:up)?on)"
_LEAD = r"(?:an? )?(?:[RO]\.?C\.?C\.?|\w+ly|idea|concept) "
_SOURCE = r"(?:adapted|reprinted) from|courtesy of|(?:inspired|created|written|art) by"
_CREDITED = rf"(?i:by|(?:{_LEAD})?(?:{_SAID}|{_SOURCE}))"
CREDIT = re.compile(rf"(?<=\S)(?: ?[(\[]{_CREDITED}[ :][^()\[\]]*[)\]]?| (?=[A-Z]){_SAID}[ :].*)")


def between_ornaments(text: str) -> tuple[str, str, str]:
    """The marks before the name, the name, and the marks after it."""
    rest = OPENING.sub("", text, count=1)
    before, name = text.removesuffix(rest), _CLOSING.sub("", rest, count=1)
    if before.endswith(("+", "#")):  # "++Bulwark++"
        name = name.rstrip(before[-1])
    return before, name, rest.removeprefix(name)
