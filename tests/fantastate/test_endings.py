from tests.fantastate.land import FACTORY, TREES, Land, castle, monster
from tests.kit.games import ADA, BEA, CAL, DOT


def ranks(game):
    return [(rank.seat, rank.rank) for rank in game.result.ranks]


def cleared(game):
    for square in game.state.board.values():
        square.cleared = True
    return game


def test_the_first_to_the_target_wins_and_the_rest_rank_by_points_then_gold():
    game = Land().with_hero(on=castle(5), points={"speed": 5}).with_hero(DOT, points={"speed": 1})
    game.with_hero(CAL, gold=6).play(ADA, "buy")
    assert (game.result.winners, ranks(game)) == ((ADA,), [(ADA, 1), (DOT, 2), (CAL, 3), (BEA, 4)])


def test_everybody_loses_when_no_point_is_left():
    game = cleared(Land()).with_hero(on=castle(5))
    game.play(ADA, "buy")
    assert (game.result.winners, game.state.ending) == ((), "no_points")


def test_everybody_loses_when_only_castles_are_left_that_nobody_can_afford():
    game = cleared(Land()).laid(A1=castle(6)).with_hero(DOT, gold=6)
    game.play(ADA, "done")
    game.with_hero(DOT, gold=5).play(BEA, "done")
    assert (game.result.winners, game.state.ending) == ((), "too_poor")


def test_a_captured_monster_still_counts_as_left():
    game = cleared(Land(target=9)).with_mage(level=3, on=monster(5))
    game.play(ADA, "cast capture", "done")
    assert game.to_play == BEA


def test_everybody_loses_after_the_last_round():
    game = Land(rounds=2).until_turn_of(ADA).until_turn_of(DOT)
    game.play(DOT, "done")
    assert (game.result.winners, game.state.ending, game.state.turns) == ((), "rounds", 8)


def test_an_open_ruse_is_settled_before_any_other_ending():
    game = Land().rusing().with_hero(BEA, at="A1", on=castle(5), points={"speed": 5})
    game.play(BEA, "buy")
    assert (game.result, game.to_play) == (None, None)
    game.answering("guess Bribe the Guard")
    assert ranks(game)[:2] == [(BEA, 1), (ADA, 2)]


def test_an_open_item_does_not_delay_a_win():
    game = Land().making("reward 5").with_hero(BEA, at="A1", on=castle(5), points={"speed": 5})
    game.play(BEA, "buy")
    assert (game.result.winners, game.hero().gold) == ((BEA,), 5)


def test_with_upstart_everyone_buys_points_at_five_gold_and_gold_breaks_a_tie():
    game = Land(upstart=True, target=2).with_hero(on=castle(5), points={"speed": 1}, gold=9)
    game.with_hero(BEA, gold=16).with_hero(CAL, gold=12, points={"speed": 1}).play(ADA, "buy")
    assert [(rank.seat, rank.score) for rank in game.result.ranks] == [(CAL, 3), (BEA, 3), (ADA, 2), (DOT, 1)]
    assert game.result.winners == (CAL,)


def test_a_game_cut_short_is_won_by_its_leader():
    game = Land().with_hero(CAL, points={"speed": 1})
    game.table.cut_short(game.now)
    assert game.result.winners == (CAL,)


def test_a_player_who_resigns_is_skipped_and_their_pieces_leave():
    game = Land(target=9).with_mage(level=3, on=monster(5), hand="AB")
    game.play(ADA, "cast capture")
    game.resigning(ADA)
    assert (game.to_play, game.hero().place, game.tile().kind, len(game.state.bag)) == (BEA, None, "monster", 104)
    game.until_turn_of(DOT).play(DOT, "done")
    assert (game.to_play, game.state.round) == (BEA, 2)


def test_a_wave_closes_when_its_last_guesser_resigns_and_is_withdrawn_when_its_maker_does():
    game = Land().making()
    game.play(BEA, "guess Battle Broom")
    game.play(CAL, "pass")
    assert game.resigning(DOT).item("weapon")
    assert Land().making().resigning(ADA).windows("guess") == []


def test_written_guessing_needs_two_guessers():
    game = Land(3).resigning(CAL).with_hero(on=FACTORY, hand="B")
    game.play(ADA, "make weapon 1")
    assert game.refused(ADA, "call written") == "open_call_only"


def test_the_last_hero_left_wins_and_the_resigned_rank_last():
    game = Land(3).with_hero(on=TREES, points={"speed": 3}).resigning(ADA, CAL)
    assert (game.result.winners, ranks(game)) == ((BEA,), [(BEA, 1), (ADA, 2), (CAL, 2)])
