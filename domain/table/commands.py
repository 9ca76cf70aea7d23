"""The commands of the table itself, which belong to no window."""

from typing import Annotated

from domain.kernel import Command, FreeText, Note, Token

Nonce = Annotated[str, Token(r"[0-9a-z_-]{1,64}")]


class Join(Command, usage="join | join nonce <nonce>", fr="rejoindre"):
    """Take your seat. A nonce of your own goes into every draw."""

    nonce: Nonce = ""


class Decline(Command, usage="decline", fr="refuser"):
    """Give up your seat before the game starts."""


class Say(Command, usage="say <text>", fr="dire <text>"):
    """Talk to the table."""

    text: Annotated[Note, FreeText(1000)]


class Resign(Command, usage="resign confirm", fr="abandonner confirmer"):
    """Leave the game for good, and rank last."""


TABLE_COMMANDS: tuple[type[Command], ...] = (Join, Decline, Say, Resign)
