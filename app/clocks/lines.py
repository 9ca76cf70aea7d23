"""The clocks' command lines that are no move in the game. Each answers its author alone."""

from collections.abc import Mapping
from typing import Annotated

from app.clocks import keeping, newcomers, orders
from app.clocks.own_time import OWN_TIME, VACATIONS, Words, spoken
from app.services.feature import SideCommand
from app.services.games import Game
from app.services.hosting import NewSeat
from app.services.service import Work
from domain.kernel import Command, FreeText, Seat, Token
from domain.kernel.typed import fold
from domain.table import pausing
from domain.table.orders import Orders
from domain.table.timing import alarm, time_left

Line = Annotated[str, FreeText(1500)]


class Queue(Command, usage="queue [<line>]", fr="prévoir [<line>]"):
    """Keep a command, in secret, for your next turn. Alone, it shows those that are kept."""

    line: Line = ""


class ClearQueue(Command, usage="queue clear | queue off | queue cancel", fr="prévoir rien"):
    """Drop your queued orders."""


class Always(Command, usage="always <line>", fr="toujours <line>"):
    """Give this answer whenever you are asked out of turn. `always ask` drops your standing answers."""

    line: Line


class NeverAsk(
    Command,
    usage="never ask me about <subject> | never ask about <subject> | never ask <subject>",
    fr="jamais demander <subject> | jamais de question sur <subject>",
):
    """Let a kind of question pass at once, without asking you."""

    subject: Words


class ShowClocks(Command, usage="clocks", fr="horloges"):
    """Show this game's terms of time, and the time that each seat has left."""


class Invite(Command, usage="invite <address>", fr="inviter <address>"):
    """Fill an open seat, or an absent player's."""

    address: Annotated[str, Token(r"\S+@\S+")]


class Rematch(Command, usage="rematch", fr="revanche"):
    """Play the same game again with the same players."""


def _show_orders(game: Game, seat: Seat, held: Orders) -> str:
    voice = game.voice(seat)
    now = any(window.kind == "turn" and window.key in held.not_for for window in game.table.state.windows.values())
    queued = "orders.none" if not held.lines else "orders.for_the_turn_after" if now else "orders.queued"
    told = [voice(queued, lines="; ".join(held.lines))] if held.lines or not held.standing else []
    told += [
        voice("orders.always" if line else "orders.never", kind=kind, line=line) for kind, line in held.standing.items()
    ]
    return "\n".join(told)


def _queue(work: Work, game: Game, seat: Seat, command: Queue) -> str:
    lines = orders.split(game, seat, command.line)
    return _show_orders(game, seat, orders.queue(game, seat, lines) if lines else orders.held(game, seat))


def _always(work: Work, game: Game, seat: Seat, command: Always) -> str:
    verb, *subject = fold(command.line).split() or [""]
    if verb not in ("ask", "demander"):
        return _show_orders(game, seat, orders.always(game, seat, command.line))
    named = " ".join(word for word in subject if word not in ("me", "about"))
    return _show_orders(game, seat, orders.ask_again(game, seat, named or None))


def _own_time(work: Work, game: Game, seat: Seat, command: Command) -> str:
    told = OWN_TIME[type(command)](work, game.people[seat], command)
    if not isinstance(command, VACATIONS):
        return told
    keeping.keep_vacations(game, seat)
    return told if game.table.state.clock.vacations else f"{told} {game.voice(seat)('vacation.not_here')}"


def _show_clocks(work: Work, game: Game, seat: Seat, _: ShowClocks) -> str:
    state, voice = game.table.state, game.voice(seat)
    clock = state.clock
    lengths = {name: spoken(getattr(clock, name), voice) for name in ("turn", "guess", "increment", "bank_cap")}
    told = [voice("clocks.terms", **lengths, pause=pausing.pause_left(state).days, clock=clock)]
    if clock.bank or clock.increment:
        told.append(voice("clocks.banks", **lengths))
        told += [voice("clocks.bank", seat=chair.seat, bank=spoken(chair.bank, voice)) for chair in state.chairs]
    for deadline, id, awaited in game.table.deadlines():
        left = spoken(time_left(state, state.windows[id], awaited, work.now), voice)
        told.append(voice("clocks.left", seat=awaited, left=left, window=id, deadline=deadline))
    if ringing := alarm(state):
        told.append(voice(f"clocks.{ringing[0]}_ends", at=ringing[1]))
    return "\n".join(told)


def _invite(work: Work, game: Game, seat: Seat, command: Invite) -> str:
    given = newcomers.invite(game, game.people[seat], NewSeat(email=command.address))
    return game.voice(seat)("clocks.invited", seat=given)


def _rematch(work: Work, game: Game, seat: Seat, _: Rematch) -> str:
    again = newcomers.rematch(game, seat, "rematch")
    told = "clocks.rematch_started" if again.table.state.started else "clocks.rematch"
    return game.voice(seat)(told, link=work.service.link(f"/games/{again.id}"))


SIDE_COMMANDS: Mapping[type[Command], SideCommand] = {
    Queue: _queue,
    ClearQueue: lambda work, game, seat, _: _show_orders(game, seat, orders.queue(game, seat, [], replace=True)),
    Always: _always,
    NeverAsk: lambda work, game, seat, command: _show_orders(game, seat, orders.never_ask(game, seat, command.subject)),
    **dict.fromkeys(OWN_TIME, _own_time),
    ShowClocks: _show_clocks,
    Invite: _invite,
    Rematch: _rematch,
}
