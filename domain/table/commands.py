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


class Undo(Command, usage="undo", fr="annuler"):
    """Take back your last command, if it showed you nothing and nobody has acted since."""


class Pause(
    Command,
    usage="pause [<days>] | pause <days> days | pause <days> day | pause for <days> days",
    fr="pause [<days>] | pause <days> jours | pause <days> jour | pause de <days> jours",
):
    """Vote to stop the game for some days. It takes every player's vote."""

    days: int | None = None


class Resume(Command, usage="resume | unpause", fr="reprendre"):
    """Vote to end a pause early, or turn down one that is asked for."""


class Back(Command, usage="back", fr="retour"):
    """Take your seat again after an absence."""


class FreeWeekends(Command, usage="set weekends free", fr="régler week-ends libres | régler weekends libres"):
    """Stop your clock at weekends, in a game that allows it."""


class TimedWeekends(Command, usage="set weekends timed", fr="régler week-ends comptés | régler weekends comptés"):
    """Let your clock run, and your mail come, at weekends."""


TABLE_COMMANDS: tuple[type[Command], ...] = (
    Join, Decline, Say, Resign, Undo, Pause, Resume, Back, FreeWeekends, TimedWeekends,
)  # fmt: skip
