"""Saying no: a code with facts. The sentence is made later, in the player's language."""

from collections.abc import Mapping, Sequence

Fact = str | int | float | bool | Sequence[str] | Sequence[int] | Sequence[Mapping[str, object]] | None


class Refusal(Exception):
    """The request is understood, but it is against the rules just now."""

    def __init__(self, code: str, /, **facts: Fact) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts


class Invalid(Refusal):
    """The request is malformed, whatever the state of the game."""


class RuleBug(Exception):
    """A ruleset broke the kernel's contract. The state in hand must be thrown away."""
