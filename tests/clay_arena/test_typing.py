"""Lines as players write them."""

import pytest

from tests.clay_arena.positions import a_fight, sculpting
from tests.clay_arena.test_showing import rows
from tests.kit.games import ADA

GAME = a_fight()
WAYS = {
    "move 3.5 2": ["move to (3.5 2)", "move 3.5, 2", "go to 3.5 2", "aller en (3,5 2)", "aller 3,5;2"],
    "move toward Bea": ["Move towards bea.", "move to Bea", "go toward Bea", "aller vers Bea", "avancer vers Bea"],
    "move away from Bea": ["move away Bea", "flee Bea", "fuir Bea", "s’éloigner de Bea"],
    "stand": ["stand up", "debout", "se relever"],
    "attack Bea": ["attack 2", "hit Bea", "attaquer Bea", "frapper Bea"],
    "attack Bea horns": ["attack Bea, horns", "attack Bea aiming at the horns", "attaquer Bea aux cornes"],
    "attack Bea leg with A2": ["hit Bea in the leg with a2", "attaquer Bea à la patte avec A2"],
    "eat sheep": ["eat the sheep", "manger le mouton"],
    "use quake": ["use the quake", "utiliser seisme", "utiliser le séisme"],
    "use wire on Bea": ["use wire Bea", "use the wire against Bea", "utiliser fil Bea", "utiliser le fil sur Bea"],
    "use cleaver on Bea leg": ["use cleaver on Bea aim at the leg", "utiliser couperet sur Bea viser patte"],
    "use gust on B toward 9 2": ["use gust on B to 9 2", "utiliser la bourrasque contre B vers 9 2"],
    "sculpt pear 3 legs": ["sculpt 3 legs, pear", "sculpter 3 pattes, poire", "modeler poire 3 pattes"],
}


@pytest.mark.parametrize("plain", WAYS)
def test_a_command_is_read_however_it_is_put(plain):
    meant = GAME.grammar.parse(plain, GAME.names)
    assert {line: GAME.grammar.parse(line, GAME.names) for line in WAYS[plain]} == dict.fromkeys(WAYS[plain], meant)


def test_a_creature_as_the_text_lists_it_can_be_typed_back():
    listed = "body 8, horns 3, club 5, 1 leg of 2, 2 legs of 1"
    game = sculpting(ada="horns club")
    game.play(ADA, f"sculpt {listed}")
    assert listed in rows(game)
