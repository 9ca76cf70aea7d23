"""The pace simulation's players do only what real ones could."""

import pytest

from app.services.games import load
from domain.games import ruleset_named
from domain.table import pace
from domain.table.events import TABLE_EVENTS
from domain.table.routing import Aim
from tests.clocks.tables import TINY
from tests.kit.post import Post


def diary_of(monkeypatch, ruleset, options):
    """A simulated game, and its sittings: when, whose, and each line sent with the key of its window."""
    sittings = []

    class Diary(pace.Calendar):
        def _sit(self, seat):
            sittings.append((self.now, seat, []))
            super()._sit(seat)

        def _reply(self, seat, move):
            sittings[-1][2].append((self.grammar.write(move.command), self.table.state.windows[move.window].key))
            return super()._reply(seat, move)

        def _queue(self, seat, lines):
            sittings[-1][2].extend((f"queue {line}", None) for line in ["clear", *lines])
            super()._queue(seat, lines)

    monkeypatch.setattr(pace, "Calendar", Diary)
    return pace.paced_play(ruleset, 3, ruleset.read_options(options), "test"), sittings


def moves(records):
    return [(each.at, each.seat, each.event.wire_name) for each in records if type(each.event) not in TABLE_EVENTS]


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [(TINY, {"rounds": 2}), (ruleset_named("fantastate"), {"target": 3, "rounds": 3})],
    ids=["tiny", "fantastate"],
)
def test_the_real_service_writes_before_each_sitting_and_plays_the_same_game(club, monkeypatch, ruleset, options):
    paced, sittings = diary_of(monkeypatch, ruleset, options)
    simulated, post = paced.played.table, Post(club)
    club.advance(seconds=(simulated.state.created - club.now).total_seconds())
    members = [club.member(f"P{seat}", timezone=zone, quiet=("22:00", "08:00")) for seat, zone in paced.zones.items()]
    game = club.start(*members, ruleset=ruleset.id, options=options)

    for at, seat, lines in sittings:
        club.advance(seconds=(at - club.now).total_seconds())
        club.settle()
        assert post.unread(members[seat - 1])
        for line, key in lines:
            window = next((id for id, held in club.table(game).state.windows.items() if held.key == key), None)
            club.play(game, members[seat - 1], line, aim=Aim(window=window))
            club.settle()
        post.unread(members[seat - 1])

    with club.service.reading() as work:
        assert moves(load(work, game).story(None))[-1][:2] == moves(simulated.fresh)[-1][:2]
    assert (club.table(game).state.result, paced.orders > 0) == (simulated.state.result, True)
