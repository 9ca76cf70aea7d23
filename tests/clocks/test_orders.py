import pytest

from app.services.games import changing
from domain.kernel import Refusal, Window
from domain.table import events
from tests.clocks.tables import of_type, words
from tests.kit.games import ADA, BEA, CAL
from tests.kit.tiny import rules
from tests.kit.tiny.ruleset import HiddenNumber

API = "/api/v1"


def finish_adas_turn(club, game, trio):
    club.play(game, trio.ada, "hide 2 even")
    club.play(game, trio.bea, "guess 1")
    club.play(game, trio.cal, "guess 1")
    club.settle()


def test_queued_orders_are_played_as_the_turn_opens_and_their_player_is_told(club, trio, post):
    game = club.start(*trio)
    club.play(game, trio.bea, "prévoir cacher 3 tic; tac; toe")

    finish_adas_turn(club, game, trio)

    assert of_type(club.story(game, BEA), rules.Hidden)[-1].clue.text == "tic; tac; toe"
    (mail,) = post.to(trio.bea)
    assert "Your queued orders were played: “cacher 3 tic; tac; toe”." in words(mail)
    assert "no queued orders" in club.play(game, trio.bea, "queue")


def test_nobody_else_can_tell_that_orders_exist(club, trio):
    game = club.start(*trio)
    club.settle()

    def seen_by_ada():
        paths = ("", "/events", "/clocks", "/orders")
        answers = [club.client.get(f"{API}/games/{game}{path}", headers=trio.ada.headers) for path in paths]
        return [(answer.json, answer.headers["ETag"]) for answer in answers]

    before = seen_by_ada()
    club.play(game, trio.bea, "queue hide 3 three", "always guess 2")
    club.settle()

    assert seen_by_ada() == before


def test_an_order_that_is_not_legal_stops_the_rest_and_its_player_is_told(club, trio, post):
    game = club.start(*trio)
    club.play(game, trio.bea, "queue hide 7 lucky; hide 1 one")

    finish_adas_turn(club, game, trio)

    (mail,) = post.to(trio.bea)
    assert "not played: “hide 7 lucky; hide 1 one”" in words(mail)
    assert club.table(game).game.number is None
    post.play(trio.bea, "hide 2 even")
    assert club.table(game).game.number == 2


def test_lines_that_are_left_when_the_turn_ends_are_not_kept_for_another(club, trio, post):
    game = club.start(*trio)
    club.play(game, trio.bea, "queue hide 3 three", "queue hide 1 one")

    finish_adas_turn(club, game, trio)

    assert "stopped after “hide 3 three”. These were dropped: “hide 1 one”" in words(post.last(trio.bea))
    assert "no queued orders" in club.play(game, trio.bea, "queue")


def test_orders_queued_in_ones_own_turn_are_for_the_next(club):
    ada = club.member("Ada")
    game = club.start(ada, bots=1, options={"rounds": 3})

    assert "not for this turn" in club.play(game, ada, "queue hide 3 three")
    club.play(game, ada, "say thinking")
    club.settle()
    assert club.table(game).game.turn == 0

    club.play(game, ada, "hide 1 one", "always guess 1")
    club.settle()
    assert [hidden.number for hidden in of_type(club.story(game, ADA), rules.Hidden)] == [1, 3]


def test_a_turn_that_is_interrupted_is_still_not_the_next_one(club, trio, monkeypatch):
    game, usual = club.start(*trio), HiddenNumber.windows
    club.play(game, trio.ada, "queue hide 3 three")

    for windows in (lambda *_: [Window("aside", "guess", (BEA,), (BEA,))], usual):
        monkeypatch.setattr(HiddenNumber, "windows", windows)
        with club.service.writing() as work, changing(work, game) as locked:
            locked.table.settle(club.now)
    club.settle()

    assert club.table(game).game.number is None
    assert "not for this turn" in club.play(game, trio.ada, "queue")


def test_orders_wait_out_a_pause(club, trio):
    game = club.start(*trio)
    club.play(game, trio.bea, "queue hide 3 three")
    club.play(game, trio.bea, "pause 2")
    club.play(game, trio.cal, "pause")
    club.play(game, trio.ada, "resign confirm")
    club.settle()
    assert club.table(game).game.number is None

    club.advance(days=2, minutes=1)
    club.settle()

    assert club.table(game).game.number == 3


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("queue hid 2 x", "misspelt_command"),
        ("queue resign confirm", "not_an_order"),
        ("queue queue hide 1 x", "not_an_order"),
        ("queue #3 hide 1 x", "not_an_order"),
        ("queue guess 1", "not_for_a_turn"),
        ("queue " + "hide 1 x; " * 21, "too_many_orders"),
        ("always hide 1 x", "only_for_a_turn"),
        ("never ask me about turns", "unknown_question"),
    ],
)
def test_a_line_that_could_never_be_played_is_refused_at_once(club, trio, line, code):
    game = club.start(*trio)

    with pytest.raises(Refusal, match=code):
        club.play(game, trio.bea, line)


@pytest.mark.parametrize("line", ["never ask me about guesses", "Never ask guess.", "jamais demander les devinettes"])
def test_a_player_who_is_never_asked_holds_nobody_up_and_misses_nothing(club, trio, post, line):
    game = club.start(*trio)
    club.play(game, trio.cal, line)

    club.play(game, trio.ada, "hide 2 even")
    club.settle()

    table = club.table(game)
    assert [seat for _, _, seat in table.deadlines()] == [BEA]
    assert (of_type(club.story(game), events.TimeRanOut), table.state.chair(CAL).missed) == ([], 0)
    assert post.to(trio.cal) == []


def test_a_standing_answer_serves_an_open_window_and_can_be_withdrawn(club, trio):
    game = club.start(*trio)
    club.play(game, trio.ada, "hide 2 even")

    club.play(game, trio.cal, "always guess 3")
    assert club.table(game).game.guesses == {CAL: 3}

    club.play(game, trio.cal, "always ask me about guesses")
    club.play(game, trio.bea, "guess 1", "hide 1 one")
    club.settle()
    assert club.table(game).game.guesses == {}


def test_standing_answers_do_not_hide_an_absence(club):
    ada = club.member("Ada")
    game = club.start(ada, bots=1, options={"rounds": 50})
    club.play(game, ada, "always guess 1")

    for _ in range(3):
        club.advance(days=2, minutes=1)
        club.settle()

    assert club.story(game)[-1].because == "deserted"


def test_orders_by_rest(either_club):
    club = either_club
    ada, bea, cal = (club.member(name) for name in ("Ada", "Bea", "Cal"))
    game = club.start(ada, bea, private=False)
    path = f"{API}/games/{game}/orders"

    def change(who=bea, **body):
        return club.client.patch(path, json=body, headers=who.headers)

    change(lines=["hide 1 one"])
    change(lines=["hide 3 three"])
    kept = change(standing={"guess": "guess 2"}).json
    assert kept == {"lines": ["hide 3 three"], "standing": {"guess": "guess 2"}, "kinds": ["guess"]}
    assert change(standing={"guess": "hide 1 x"}).json["code"] == "no_answer_to_that"
    assert change(standing={"turn": None}).status_code == 422
    assert change(cal, lines=[]).status_code == 403

    club.play(game, ada, "hide 2 even")
    club.settle()

    state = club.table(game).game
    assert (state.scores[BEA] > 0, state.number) == (True, 3)


@pytest.mark.parametrize("line", ["never ask me about reactions", "jamais demander les réactions"])
def test_never_being_asked_about_reactions_covers_the_last_call_for_them(club, trio, line):
    game = club.start(*trio, ruleset="rune-stones")

    club.play(game, trio.bea, line)

    kept = club.client.get(f"{API}/games/{game}/orders", headers=trio.bea.headers).json
    assert kept["standing"] == {"last_call": None, "reactions": None}


def test_several_orders_share_a_line_as_people_write_them(club, trio):
    game = club.start(*trio, ruleset="fantastate")

    for typed in ("move C4; draw; done", "move C4, draw, done", "move C4 then draw, and then done"):
        assert "“move C4; draw; done”" in club.play(game, trio.ada, "queue clear", f"queue {typed}")
    assert "“clue wet; cold, then dry”" in club.play(game, trio.ada, "queue clear", "queue clue wet; cold, then dry")
    with pytest.raises(Refusal, match=r"misspelt_command.*drw"):
        club.play(game, trio.ada, "queue move C4; drw; done")
