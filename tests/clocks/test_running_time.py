"""Every player gets the same running time, checked against a count of wall-clock quarter hours."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.table.hours import Hours, Span, after, between
from domain.table.routing import Aim
from domain.table.state import Clock
from domain.table.timing import GRACE, time_left
from tests.clocks.tables import DAY, HOUR, NIGHT, PARIS, TOKYO, a_game, assert_replays, deadlines, january
from tests.kit.games import ADA, BEA, CAL

QUARTER = timedelta(minutes=15)
ZONES = [
    "America/Los_Angeles", "America/Santiago", "America/St_Johns", "Antarctica/Troll", "Asia/Kathmandu", "Asia/Tokyo",
    "Australia/Lord_Howe", "Europe/Paris", "Pacific/Chatham", "Pacific/Kiritimati", "UTC",
]  # fmt: skip
CHANGES = [
    ("America/Los_Angeles", datetime(2027, 3, 14, 10, tzinfo=UTC)),
    ("America/Los_Angeles", datetime(2027, 11, 7, 9, tzinfo=UTC)),
    ("Europe/Paris", datetime(2027, 3, 28, 1, tzinfo=UTC)),
    ("Europe/Paris", datetime(2027, 10, 31, 1, tzinfo=UTC)),
    ("Australia/Lord_Howe", datetime(2027, 4, 3, 15, tzinfo=UTC)),
    ("Australia/Lord_Howe", datetime(2027, 10, 2, 15, 30, tzinfo=UTC)),
    ("America/Santiago", datetime(2027, 4, 4, 3, tzinfo=UTC)),
    ("America/Santiago", datetime(2027, 9, 5, 4, tzinfo=UTC)),
    ("Asia/Kathmandu", datetime(2027, 6, 1, tzinfo=UTC)),
]
SEEDED = settings(derandomize=True, deadline=None, database=None)


def quarters(least, most):
    return st.integers(least, most).map(lambda count: count * QUARTER)


@st.composite
def hours(draw, zones=ZONES):
    """Half of them begin or end in the small hours, when clocks are changed."""
    edge, length = draw(st.integers(0, 95) | st.integers(0, 13)), draw(st.integers(1, 64))
    ends = (edge, edge + length) if draw(st.booleans()) else (edge - length, edge)
    quiet = tuple(time(*divmod(end % 96 * 15, 60)) for end in ends)
    return Hours(draw(st.sampled_from(zones)), draw(st.sampled_from([quiet, quiet, None])), draw(st.booleans()))


def runs_at(moment, own, stops):
    wall = moment.astimezone(ZoneInfo(own.zone))
    start, end = own.quiet or (time(), time())
    quiet = start <= wall.time() < end if start <= end else wall.time() >= start or wall.time() < end
    weekend = own.free_weekends and wall.isoweekday() in (6, 7)
    return not (quiet or weekend or any(start <= moment < end for start, end in stops))


def counted(since, until, own, stops=()):
    assert (until - since) % QUARTER == timedelta(0)
    return QUARTER * sum(runs_at(since + n * QUARTER, own, stops) for n in range((until - since) // QUARTER))


@pytest.mark.parametrize(("zone", "change"), CHANGES)
@settings(SEEDED, max_examples=40)
@given(data=st.data(), lead=quarters(0, 200), allowed=quarters(1, 288))
def test_a_deadline_is_the_first_moment_at_which_the_whole_allowance_has_run(zone, change, data, lead, allowed):
    own, since = data.draw(hours([zone])), change - lead
    offsets = {(change + step).astimezone(ZoneInfo(zone)).utcoffset() for step in (-QUARTER, 0 * QUARTER)}
    assert len(offsets) == (1 if zone == "Asia/Kathmandu" else 2)

    due = after(since, allowed, own)

    assert counted(since, due, own) == between(since, due, own) == allowed
    assert runs_at(due - QUARTER, own, ())


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["pause", "resume", "vacation", "home", "outage", "move"]), quarters(0, 20), quarters(5, 300)
    ),
    max_size=7,
)


@settings(SEEDED, max_examples=120)
@given(st.sampled_from(CHANGES), quarters(0, 400), st.lists(hours(), min_size=4, max_size=4), st.booleans(), STEPS)
def test_no_pause_vacation_outage_or_change_of_zone_adds_or_loses_any_time(change, lead, drawn, weekends, steps):
    own = {seat: Hours(each.zone, each.quiet, weekends) for seat, each in enumerate(drawn, 1)}
    game = a_game(4, own, free_weekends=weekends)
    table, stops, away = game.table, [], []
    game.now = opened = change[1] - lead
    table.play(ADA, game.grammar.parse("hide 2 even").command, opened, Aim(received=january(4)))

    for step, wait, length in steps:
        game.now += wait
        table.keep_time(game.now)
        paused = table.state.status == "paused"
        if step == "pause" and not paused:
            for seat in own:
                game.play(seat, f"pause {length.days + 1}")
            stops.append(pause := Span(game.now, game.now + (length.days + 1) * DAY))
        elif step == "resume" and paused:
            for seat in own:
                game.play(seat, "resume")
            stops[stops.index(pause)] = Span(pause.start, game.now)
        elif step == "vacation" and not (away and away[-1].end > game.now):
            away.append(Span(game.now + wait, game.now + wait + length))
        elif step == "home" and away and away[-1].end > game.now:
            away[-1:] = [Span(away[-1].start, game.now)] if away[-1].start < game.now else []
        elif step == "outage":
            stops.append(Span(game.now, game.now + length))
            game.now += length
            table.keep_time(game.now, stops[-1:])
        elif step == "move":
            game.hours[BEA] = TOKYO
        table.keep_vacations(CAL, away, game.now)

    assert set(deadlines(table)) == {2, 3, 4}
    for seat, due in deadlines(table).items():
        assert counted(opened, due, own[seat], stops + away * (seat == CAL)) == Clock().guess
    assert_replays(table)


def test_each_guesser_has_a_deadline_of_their_own():
    game = a_game(4, {BEA: PARIS, CAL: TOKYO})

    game.play(ADA, "hide 2 even")

    # 72 hours are five days of 14, and 2 more. It is 13:00 in Paris and 21:00 in Tokyo.
    assert deadlines(game.table) == {BEA: january(9, 14), CAL: january(10, 0), 4: january(7)}


@pytest.mark.parametrize(
    ("zone", "evening", "night"),
    [
        ("Europe/Paris", datetime(2027, 3, 27, 20, tzinfo=UTC), 9 * HOUR),
        ("Europe/Paris", datetime(2027, 10, 30, 19, tzinfo=UTC), 11 * HOUR),
        ("Australia/Lord_Howe", datetime(2027, 10, 2, 10, 30, tzinfo=UTC), 9.5 * HOUR),
        ("Asia/Kathmandu", datetime(2027, 3, 27, 15, 15, tzinfo=UTC), 10 * HOUR),
    ],
)
def test_a_night_is_as_long_as_the_wall_clock_makes_it(zone, evening, night):
    odd = timedelta(seconds=7, microseconds=1)
    assert after(evening + odd, 2 * HOUR, Hours(zone, NIGHT)) == evening + odd + 2 * HOUR + night


def test_new_hours_count_from_the_next_window_on():
    game = a_game(2)
    game.play(ADA, "hide 2 even")

    game.hours[BEA] = PARIS
    game.play(ADA, "pause 1")
    game.play(BEA, "pause")
    game.play(ADA, "resume")
    game.play(BEA, "resume")
    assert deadlines(game.table) == {BEA: january(7)}

    game.play(BEA, "guess 1")
    assert deadlines(game.table) == {BEA: january(7, 18)}


def test_nobody_is_shown_a_players_hours():
    game = a_game(2, {BEA: PARIS})
    game.play(ADA, "hide 2 even")

    assert all("Paris" not in repr(game.events_seen_by(viewer)) for viewer in (None, ADA, BEA))


def test_weekends_are_free_where_the_game_allows_it_and_the_player_wants_it():
    game = a_game(3, {BEA: Hours("Asia/Tokyo")}, free_weekends=True, turn=9 * DAY)
    game.play(CAL, "régler week-ends comptés")
    game.now = january(8)

    game.play(ADA, "hide 2 even")

    assert deadlines(game.table) == {BEA: january(13), CAL: january(11)}
    assert a_game().refused(ADA, "set weekends free") == "no_free_weekends"


def test_after_an_outage_an_hour_at_least_is_left_for_delayed_mail():
    game = a_game()

    game.table.keep_time(january(9), [Span(january(6, 11, 59), january(9))])

    assert deadlines(game.table) == {ADA: january(9) + GRACE}


def test_an_outage_gives_nothing_to_a_seat_whose_time_had_run_out():
    game = a_game()

    game.table.keep_time(january(9), [Span(january(6, 12, 1), january(9))])

    assert deadlines(game.table) == {ADA: january(6)}


def test_a_bank_is_spent_after_the_window_and_gains_its_increment_up_to_the_cap():
    game = a_game(2, turn=DAY, guess=DAY, bank=10 * HOUR, increment=2 * HOUR, bank_cap=13 * HOUR)
    chairs = game.table.state.chairs
    assert deadlines(game.table) == {ADA: january(5, 22)}

    game.now = january(5, 19)
    game.play(ADA, "hide 2 even")
    game.play(BEA, "guess 1")
    assert [chair.bank for chair in chairs] == [5 * HOUR, 12 * HOUR]

    game.play(BEA, "hide 1 one")
    assert chairs[1].bank == 13 * HOUR
    assert deadlines(game.table) == {ADA: january(7, 0)}

    game.time_out()
    assert chairs[0].bank == timedelta(0)
    assert_replays(game.table)


def test_a_bank_is_not_spent_at_night_or_by_a_slow_worker():
    game = a_game(2, {BEA: PARIS}, guess=8 * HOUR, bank=10 * HOUR)
    game.play(ADA, "hide 2 even")
    (window,) = game.table.state.windows.values()
    assert time_left(game.table.state, window, BEA, january(5, 3)) == 9 * HOUR

    game.table.play(BEA, game.grammar.parse("guess 1").command, january(5, 11), Aim(received=january(5, 8)))

    assert game.table.state.chair(BEA).bank == 8 * HOUR
