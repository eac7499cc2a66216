"""A kernel on text: two messages are alike when they share short runs of characters."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

from svmlab.arrays import Items, as_whole
from svmlab.errors import InputError
from svmlab.kernels.counting import CountingKernel, as_objects

MAX_CHARACTERS = 10_000
MAX_LENGTH = 20

# One emoji can be several code points, and half of it would be a different picture.
CHARACTER = re.compile(
    r"""[\U0001f1e6-\U0001f1ff]{2}  # a flag
      | . (?: [\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]  # a style or skin tone
            | \u200d .  # a joined figure
          )*""",
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True)
class Substring(CountingKernel):
    """The spectrum kernel: Σ over substrings s of (times s is in x) · (times s is in z).

    The substrings have `length` characters and may overlap. A shorter message has none, so its
    kernel with everything is 0.
    """

    length: int = 3
    ignore_case: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "length", as_whole(self.length, "length", 1, MAX_LENGTH))

    def items(self, X: Any) -> Items:
        messages = as_objects(X, str, "not_strings")
        longest = max(map(len, messages), default=0)
        if longest > MAX_CHARACTERS:
            raise InputError("string_too_long", count=longest, limit=MAX_CHARACTERS)
        return messages

    def counts(self, message: str) -> Counter[str]:
        """The feature map: how often each substring occurs, in order of first appearance."""
        (message,) = self.items([message])
        text = unicodedata.normalize("NFC", message.lower() if self.ignore_case else message)
        characters = CHARACTER.findall(text)
        starts = range(len(characters) - self.length + 1)
        return Counter("".join(characters[start : start + self.length]) for start in starts)

    def shared(self, x: str, z: str) -> dict[str, tuple[int, int]]:
        """Each substring of both messages, with its count in x and its count in z."""
        in_x, in_z = self.counts(x), self.counts(z)
        return {part: (in_x[part], in_z[part]) for part in in_x if part in in_z}
