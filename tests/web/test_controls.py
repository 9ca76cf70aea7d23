"""Whatever a bot plays in the real games, a player could have entered in that offer's form."""

from random import Random

import pytest
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from app.services import games
from app.web.controls import PLAIN, PREFIX, arguments, controls
from domain.kernel import shapes
from domain.kernel.usage import usage_of
from domain.table.bots import next_bot_move
from domain.table.routing import Aim

MOVES = 120


def entered(input, shape, value):
    """The names and values that stand for it in the form."""
    each = shape.each if isinstance(shape, shapes.Several) else shape
    values = value if each is not shape else [value]
    if input.widget == "rows":
        assert len(values) <= len(input.rows)
        return [
            pair
            for phrase, row in zip(values, input.rows, strict=False)
            for cell, part in zip(row, each.fields.values(), strict=True)
            if getattr(phrase, part.name) != part.default
            for pair in entered(cell, part.shape, getattr(phrase, part.name))
        ]
    if not input.picks:
        return [(input.name, shape.write(value, PLAIN))]
    written, boxes = [each.write(item, PLAIN) for item in values], [pick.value for pick in input.picks]
    assert all(word in boxes and (input.repeats or written.count(word) <= boxes.count(word)) for word in written)
    return [(input.name, word) for word in written]


def as_a_player_puts_it(game, move):
    """Clay Arena's bot names its creature even when it has only one, which no form asks for."""
    needless = (
        game.ruleset.id == "clay-arena"
        and getattr(move.command, "creature", None)
        and len(game.table.game.arena.army(move.seat)) == 1
    )
    return replace(move.command, creature=None) if needless else move.command


def check(game, move):
    command = as_a_player_puts_it(game, move)
    forms = controls(game, game.sight(move.seat), game.voice(move.seat))
    kind, usage = command.wire_name, usage_of(type(command))
    (form,) = [each for each in forms if (each.offered.window, each.offered.type) == (move.window, kind)]
    inputs, filled = {each.name: each for each in form.inputs}, MultiDict()
    for name, part in usage.fields.items():
        if (value := getattr(command, name)) != part.default:
            filled.update(entered(inputs[PREFIX + name], part.shape, value))
    cells = [cell for each in form.inputs for row in each.rows for cell in row]
    french = game.presenter.voice("fr")
    for name in [each.name.rpartition(".")[2] for each in (*form.inputs, *cells)]:
        assert french.knows(f"field.{name}") or french.knows(f"field_in.{kind}.{name}"), f"no label for {kind}'s {name}"
    assert game.grammar.build(kind, arguments(filled, usage), game.names) == command


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("fantastate", {}),
        ("fantastate", {"mode": "cooperative"}),
        ("fantastate", {"mode": "merciless"}),
        ("rune-stones", {}),
        ("clay-arena", {}),
        ("clay-arena", {"creatures_each": 2}),
    ],
)
def test_a_bots_every_move_fits_its_form(club, ada, bea, ruleset, options):
    game_id, rng, kinds = club.start(ada, bea, bots=1, ruleset=ruleset, options=options), Random(1), set()

    with club.service.writing() as work, games.changing(work, game_id) as game:
        for _ in range(MOVES):
            if move := next_bot_move(game.table, rng, game.with_notes, (1, 2, 3)):
                check(game, move)
                game.play(move.seat, move.command, "test", Aim(window=move.window))
                kinds.add(type(move.command))

    assert len(kinds) > 3
