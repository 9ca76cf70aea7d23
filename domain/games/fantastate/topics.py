"""A window's key is a word and the id of what it is about, then whatever tells one asking from the next."""

from domain.kernel import Window


def key(word: str, id: int, asking: int | None = None) -> str:
    return f"{word} {id}" if asking is None else f"{word} {id} {asking}"


def topic(window: Window) -> int:
    return int(window.key.split()[1])
