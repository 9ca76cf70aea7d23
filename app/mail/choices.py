"""A seat's offers as replies that a tap fills in."""

from itertools import groupby

from app.mail.sheet import Choice
from app.render.offers import Offered, offered
from app.render.voice import Voice
from app.services.games import Game
from app.services.lines import Help, Rules, SetName, SetZone, Status
from domain.kernel import Command
from domain.table.commands import Join, Resign
from domain.table.sight import Sight

MOST_EXAMPLES = 6
MOST_SINGLE_CHOICES = 12


def choices(game: Game, seen: Sight, voice: Voice) -> list[Choice]:
    found: list[Choice] = []
    others: list[str] = []
    for window, grouped in groupby(offered(seen, game.grammar, voice), lambda each: each.window):
        offers = list(grouped)
        if window is not None:
            found += _form(offers, voice) + [Choice(each.help, _replies(each), _usage(each)) for each in offers]
            continue
        for each in offers:
            if each.offer.command is Join:
                found += _joining(game, seen, each, voice)
            elif each.offer.command is not Resign:
                others += _replies(each)[:1]
    others += [_verb(command, voice) for command in (Status, Help, Rules)]
    return [*found, Choice(voice("mail.also"), others)]


def _usage(offer: Offered) -> str:
    """A picture is attached, and never typed."""
    usage = offer.usage
    for field in offer.fields:
        usage = usage.replace(f" <{field.name}>", "") if field.kind == "picture" else usage
    return usage


def _replies(offer: Offered) -> list[str]:
    if offer.free:
        return [offer.verb + " " * any(field.kind == "text" for field in offer.fields)]
    every: list[str] = []
    if len(offer.fields) == 1 and not (only := offer.fields[0]).several and len(only.choices) <= MOST_SINGLE_CHOICES:
        slot = f"<{only.name}>"
        every = [offer.usage.replace(slot, choice) for choice in only.choices] if "[" not in offer.usage else []
    return list(dict.fromkeys([*offer.examples[:MOST_EXAMPLES], *every])) or [f"{offer.verb} "]


def _form(offers: list[Offered], voice: Voice) -> list[Choice]:
    """A window that asks for several texts is answered in one reply."""
    lines: dict[str, str] = {}
    for each in offers:
        if each.fields:
            lines.setdefault(each.verb, _replies(each)[0])
    if len({each.verb for each in offers if each.free}) < 2:
        return []
    attach = any(field.kind == "picture" for each in offers for field in each.fields)
    return [Choice(voice("mail.form_with_picture" if attach else "mail.form"), ["\n".join(lines.values())])]


def _joining(game: Game, seen: Sight, join: Offered, voice: Voice) -> list[Choice]:
    who = game.people[seen.you or 0]
    lines = [f"{_verb(SetName, voice)} {who.name}", f"{_verb(SetZone, voice)} {who.timezone}", join.verb]
    return [Choice(join.help, [join.verb], join.verb), Choice(voice("mail.join_form"), ["\n".join(lines)])]


def _verb(command: type[Command], voice: Voice) -> str:
    return command.usages(voice.language)[0].partition("<")[0].strip()
