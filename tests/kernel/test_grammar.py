from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.kernel import Command, Invalid, Note, Phrase, Picture, Player, Point, Text, Token
from domain.kernel.grammar import Grammar

NAMES = {1: "Ada", 2: "Zoé Marie", 3: "Bea", 4: "Bea"}


class Move(Command, usage="move <tile>", fr="aller <tile>"):
    tile: Annotated[str, Token("[A-Z][0-9]", upper=True)]


class Walk(Command, usage="move <to> [via <via>]", fr="aller <to> [par <via>]"):
    to: Point
    via: tuple[Point, ...] = ()


class Chase(Command, usage="move toward <target>", fr="aller vers <target>"):
    target: Player


class Raise(Command, usage="raise <traits>", fr="augmenter <traits>"):
    traits: tuple[Literal["strength", "speed"], ...]


class Guess(Command, usage="guess <names>", fr="deviner <names>"):
    names: tuple[Text, ...]


class Clue(Command, usage="clue <text>", fr="indice <text>"):
    text: Note


class Drawing(Command, usage="clue <picture>", fr="indice <picture>"):
    picture: Picture


class Share(Phrase, usage="<part> [<eighths>]"):
    part: Annotated[str, Token("[a-z]+")]
    eighths: int = 1


class Sculpt(Command, usage="sculpt <shares>", fr="modéler <shares>"):
    shares: tuple[Share, ...]


GRAMMAR = Grammar(
    [Clue, Move, Walk, Chase, Raise, Guess, Drawing, Sculpt], {"strength": "force", "speed": "vitesse", "body": "corps"}
)
LINES = {
    "Move\u00a0c4.": Move("C4"),
    "- ALLER c4": Move("C4"),
    "“move C4”": Move("C4"),
    "move 3.5 2": Walk(Point(3.5, 2)),
    "aller 3,5 2": Walk(Point(3.5, 2)),
    "move (3, 2) via 1 1, 2 1.25": Walk(Point(3, 2), (Point(1, 1), Point(2, 1.25))),
    "move toward zoe marie": Chase(2),
    "move toward Zoe": Chase(2),
    "aller vers 3": Chase(3),
    "raise strength and vitesse": Raise(("strength", "speed")),
    "guess Big Bat, “Battle Broom”": Guess(("Big Bat", "Battle Broom")),
    "indice : On s’en sert, par terre": Clue(Note("On s'en sert, par terre")),
    "clue «\u00a0Balai\u00a0»": Clue(Note("Balai")),
    "clue still-abcdefgh": Drawing("still-abcdefgh"),
    "modeler corps 4, horn leg 2": Sculpt((Share("body", 4), Share("horn"), Share("leg", 2))),
}


@pytest.mark.parametrize(("line", "command"), LINES.items())
def test_a_line_is_read_as_people_type_it(line, command):
    assert GRAMMAR.parse(line, NAMES).command == command


@pytest.mark.parametrize("command", LINES.values())
@pytest.mark.parametrize("language", ["en", "fr"])
def test_what_is_written_reads_back(command, language):
    assert GRAMMAR.parse(GRAMMAR.write(command, language, NAMES), NAMES).command == command


def test_a_line_can_name_its_window():
    assert GRAMMAR.parse("#39 move C4") == (Move("C4"), 39)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("mvoe C4", "misspelt_command"),
        ("hello", "unknown_command"),
        ("", "unknown_command"),
        ("move", "bad_usage"),
        ("move toward Bea", "bad_usage"),
        ("move toward 9", "bad_usage"),
        ("clue " + "x" * 501, "text_too_long"),
        ("clue a\x00b", "control_characters"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, code):
    with pytest.raises(Invalid) as caught:
        GRAMMAR.parse(line, NAMES)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("kind", "args", "code"),
    [
        ("fly", {}, "unknown_command"),
        ("move", {}, "missing_argument"),
        ("move", {"tile": 4}, "bad_argument"),
        ("move", {"tile": "C4", "fast": True}, "unknown_argument"),
        ("guess", {"names": []}, "missing_argument"),
        ("walk", {"to": {"x": float("nan"), "y": 1}}, "bad_argument"),
    ],
)
def test_bad_json_is_refused_with_its_cause(kind, args, code):
    with pytest.raises(Invalid) as caught:
        GRAMMAR.build(kind, args, NAMES)
    assert caught.value.code == code


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(sorted(GRAMMAR.verbs)), st.text() | st.text(' ,;:"“”.1a-'))
def test_any_text_is_a_command_or_a_refusal(verb, rest):
    try:
        assert isinstance(GRAMMAR.parse(f"{verb} {rest}", NAMES).command, Command)
    except Invalid as refusal:
        assert refusal.code in ("bad_usage", "control_characters", "text_too_long", "too_many_items")
