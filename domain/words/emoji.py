"""Mimed clues: emoji and nothing that could be read as writing."""

from collections.abc import Iterator
from functools import lru_cache

_WRITING = frozenset(
    "©®™ℹⓂ㊗㊙🅰🅱🅾🅿🆎🆑🆒🆓🆔🆕🆖🆗🆘🆙🆚🈁🈂🈚🈯🈲🈳🈴🈵🈶🈷🈸🈹🈺🉐🉑"
    "🔙🔚🔛🔜🔝🔞🔟🔠🔡🔢🔣🔤💯🏧🚾📴\N{COMBINING ENCLOSING KEYCAP}"
)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_FLAG_TAGS = range(0xE0020, 0xE0080)
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FIRST_PICTURE = "‼"
_JOINER = "\N{ZERO WIDTH JOINER}"
_SELECTORS = "\ufe0e\ufe0f"
_SIGNS_OF_SEX = "♀♂"
_PLAIN = dict.fromkeys([*_SKIN_TONES, *map(ord, _SELECTORS)])


@lru_cache(maxsize=1024)
def split_emoji(clue: str) -> tuple[str, ...]:
    """The emoji in a text, in order. A joined sequence such as a family is one."""
    if max(clue, default="") < _FIRST_PICTURE:
        return ()
    return tuple(piece for piece in _pieces(clue) if _is_emoji(piece))


def not_emoji(clue: str) -> str | None:
    """The first thing in a clue that a mime may not use. Spaces and line breaks are free."""
    return next((piece for piece in _pieces(clue) if not _is_emoji(piece) or _is_writing(piece)), None)


def is_emoji_only(clue: str) -> bool:
    """Whether the clue has at least one emoji, and nothing that a mime may not use."""
    return not_emoji(clue) is None and bool(split_emoji(clue))


def plain_emoji(emoji: str) -> str:
    """One key for all the ways that keyboards send an emoji: any skin tone, either sex, either style."""
    parts = emoji.translate(_PLAIN).split(_JOINER)
    return _JOINER.join(part for part in parts if part not in _SIGNS_OF_SEX) or parts[0]


def emoji_name(emoji: str, code: str) -> str:
    """What Unicode calls an emoji in English, French or German, such as "dog face"."""
    from emoji import demojize

    return demojize(emoji, delimiters=(" ", " "), language=code).replace("_", " ").strip()


def _pieces(clue: str) -> Iterator[str]:
    """Each character with the marks that attach to it, so that "1️⃣" is refused whole."""
    piece = ""
    for char in clue:
        flag = len(piece) == 1 and ord(piece) in _FLAG_LETTERS and ord(char) in _FLAG_LETTERS
        if piece and not char.isspace() and (flag or _attaches(char) or piece.endswith(_JOINER)):
            piece += char
            continue
        if piece:
            yield piece
        piece = "" if char.isspace() or char in _SELECTORS + "\u200b\ufeff" else char
    if piece:
        yield piece


def _attaches(char: str) -> bool:
    return char in f"{_JOINER}{_SELECTORS}\u20e3" or ord(char) in _SKIN_TONES or ord(char) in _FLAG_TAGS


def _is_emoji(piece: str) -> bool:
    # Imported late: the library reads its table of emoji on import.
    from emoji import is_emoji

    parts = [part for part in piece.translate(_PLAIN).split(_JOINER) if part]
    return is_emoji(piece) or (bool(parts) and all(map(is_emoji, parts)))


def _is_writing(piece: str) -> bool:
    return any(char in _WRITING or ord(char) in _FLAG_LETTERS or ord(char) in _FLAG_TAGS for char in piece)
