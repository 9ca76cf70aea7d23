"""Being a member by mail alone."""

import pytest

from tests.clocks.tables import words
from tests.kit.post import Post
from tests.league.kit import RunLeague, tiny

ZOE = "zoe@example.org"


def invited(club, *names):
    first = RunLeague(club, [], open=False, name=names[0])
    more = [first.olga.post("/leagues", {"name": name, "stages": [tiny()]})["id"] for name in names[1:]]
    for id in [first.id, *more]:
        first.olga.post(f"/leagues/{id}/invitations", {"pasted": f"Zoe <{ZOE}>"})
    club.settle()
    return first, more


def test_a_newcomer_joins_rests_and_leaves_by_replying(either_club):
    (league, _), post = invited(either_club, "Winter Cup"), Post(either_club)
    assert "Reply “join” to accept." in words(post.last(ZOE))

    assert "You are now a member of Winter Cup." in words(post.play(ZOE, "Hello!\n\nJoin.\n\nZoe"))
    assert league.statuses() == {"Zoe": "active"}
    for line, sits_out in (("sit out", True), ("Sit in", False), ("repos", True), ("reprendre", False)):
        post.play(ZOE, line)
        assert league.get()["members"][0]["sits_out"] is sits_out

    post.play(ZOE, "leave")
    assert league.statuses() == {"Zoe": "active"}
    assert "You have left Winter Cup." in words(post.play(ZOE, "quitter confirmer"))
    assert league.statuses() == {}
    post.play(ZOE, "rejoindre")
    assert (league.statuses(), league.differences()) == ({"Zoe": "active"}, [])


def test_whoever_accepts_during_a_season_is_told_that_they_wait(club, found):
    league = found("Ada Bea", open=False).start()
    league.olga.post(f"{league.path}/invitations", {"addresses": [ZOE]})
    club.settle()

    assert "waiting list of Winter Cup" in words(Post(club).play(ZOE, "join"))


def test_a_member_of_several_leagues_is_asked_which(club):
    (league, (summer,)), post = invited(club, "Winter Cup", "Coupe d'Été"), Post(club)

    answer = words(post.play(ZOE, "join"))
    assert "join Winter Cup" in answer and "join Coupe d'Été" in answer
    assert "Say which league" in words(post.play(ZOE, "join Autumn"))
    post.play(ZOE, "join ete\ndecline")

    assert league.statuses() == {}
    assert [member["status"] for member in league.olga.get(f"/leagues/{summer}")["members"]] == ["active"]


def test_leagues_of_one_name_are_told_apart_by_their_ids(club):
    (league, _), post = invited(club, "Cup", "Cup"), Post(club)

    assert f"join {league.id}" in words(post.play(ZOE, "join Cup"))
    post.play(ZOE, f"join {league.id}")

    assert league.statuses() == {"Zoe": "active"}


@pytest.mark.parametrize("line", ["sit out", "leave confirm"])
def test_an_invited_player_is_not_yet_a_member(club, line):
    league, _ = invited(club, "Winter Cup")

    assert "not a member" in words(Post(club).play(ZOE, line))
    assert league.statuses() == {"Zoe": "invited"}


def test_a_forwarded_invitation_joins_nobody(club):
    (league, _), post = invited(club, "Winter Cup"), Post(club)

    post.reply(post.last(ZOE), "join", From="mallory@example.org")
    club.settle()

    assert league.statuses() == {"Zoe": "invited"}


def test_standings_come_with_the_readers_own_rating(club, found):
    league = found("Ada Bea", mail=True).start()
    league.play_out("Bea Ada")

    answer = words(Post(club).play(league["Bea"].member, "standings"))

    assert f"Your rating is {league.ratings()['Bea']['rating']} in Hidden Number." in answer
