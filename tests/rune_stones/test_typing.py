"""Lines as players write them, often by copying what the board or the prompt has just said."""

import pytest

from tests.rune_stones.positions import a_game

GRAMMAR = a_game().grammar


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Use 100, 104A.", "use 100 104a"),
        ("use cards 100 and 101 with no loss", "use 100 101 no-loss"),
        ("use 75 100 no-loss with 2 blue 1 red", "use 75 100 with blue blue red no-loss"),
        ("utiliser les cartes 100 et 101 avec sans-perte", "use 100 101 no-loss"),
        ("forge at 1 and 3", "forge 1 3"),
        ("forge 1 in row 2 with 3 ore", "forge 1 with ore ore ore row 2"),
        ("forger 6 avec 2 bleus + 2 rouges", "forge 6 with blue blue red red"),
        ("forger 1 avec gemmes dans la rangée 2", "forge 1 with gems row 2"),
        ("summon 35 using 100 and 104", "summon 35 with 100 104"),
        ("summon 45 for free", "summon free 45"),
        ("exchange row 1 for the three cards rune", "exchange 1 for three-cards"),
        ("exchange 2 for wild colour red", "exchange 2 for wild-colour red"),
        ("échanger la rangée 1 pour la rune magie", "exchange 1 for magic"),
        ("claim 1 point", "claim point"),
        ("prendre 2 rouges et 1 minerai", "claim red red ore"),
        ("swap 2 blue for 1 red + 1 green", "swap blue blue for red green"),
        ("trade 1 ore for 1 red", "trade ore for red"),
        ("copy 75 with 3 red", "copy 75 with red red red"),
        ("Forger 1 et 2 avec des gemmes", "forge 1 2 with gems"),
        ("forger en 6 avec du minerai", "forge 6 with ore"),
        ("forge 6 with my ore", "forge 6 with ore"),
        ("claim a red gem", "claim red"),
        ("prendre une gemme rouge", "claim red"),
        ("prendre la carte 45", "claim 45"),
        ("claim card 45", "claim 45"),
        ("choisir la face 4", "choose 4"),
        ("copier la carte 55b", "copy 55b"),
        ("trade a red for an ore", "trade red for ore"),
        ("troquer un rouge contre du minerai", "trade red for ore"),
        ("Wild gems", "wild-gems"),
    ],
)
def test_a_line_may_be_written_naturally(typed, plain):
    assert GRAMMAR.write(GRAMMAR.parse(typed).command) == plain
