"""A language's everyday dictionary forms."""

import re
from collections import defaultdict

from domain.words.folding import unaccented


class CommonWords:
    """Asked in folded words. It keeps a text for each initial, in a fraction of the memory of a dict."""

    def __init__(self, commonest_first: str) -> None:
        spellings = dict(zip(unaccented(commonest_first).split(), commonest_first.split(), strict=True))
        lines = defaultdict(list)
        for key, word in spellings.items():
            lines[key[0]].append(f"\n{key} {word}")
            lines[""].append(lines[key[0]][-1])
        self._texts = {initial: "".join(each) for initial, each in lines.items()}

    def __contains__(self, word: str) -> bool:
        return f"\n{word} " in self._texts.get(word[:1], "")

    def starting(self, prefix: str) -> list[str]:
        """The spellings of those that begin so, commonest first."""
        return re.findall(rf"\n{re.escape(prefix)}\S* (\S+)", self._texts.get(prefix[:1], ""))
