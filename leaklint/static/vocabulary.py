"""What the name of a function says about its purpose."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from leaklint.names import is_label_name, suggests, words_of

LABEL_MARK = re.compile(r"#\s*leaklint:\s*label\b")
LABEL_WITH_HORIZON = re.compile(r"(?:target|label|fwd_[a-z]+)_?\d+[a-z]+$", re.IGNORECASE)
_NUMBERED_FACTOR = re.compile(r"alpha_?\d", re.IGNORECASE)


def is_label_function(name: str, options_patterns: Sequence[str] = ()) -> bool:
    """Whether a function builds labels, by its name or by the user's `label-functions`."""
    if any(fnmatchcase(name, pattern) for pattern in options_patterns):
        return True
    words = words_of(name)
    says_ahead = suggests("forward", name) and len(words) > 1
    return is_label_name(name) or (says_ahead and not {"feature", "features"} & set(words))


def is_score_function(name: str) -> bool:
    if _NUMBERED_FACTOR.match(name):
        return False
    return suggests("score", name) or suggests("functions/score", name)


def is_z_score(name: str) -> bool:
    return not {"z", "zscore", "zscores"}.isdisjoint(words_of(name))
