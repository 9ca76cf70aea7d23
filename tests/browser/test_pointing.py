"""Each game, played by pointing at its board."""

import math

import pytest
from playwright.sync_api import expect

from domain.games.clay_arena.pack import UNIT
from domain.games.clay_arena.routes import in_plain_sight
from domain.games.fantastate.pieces import GREEN
from tests.browser.browsing import DESK, PHONE, moving_on, point_at, press, touch
from tests.web.positions import offers, play_until, play_until_offered

pytestmark = pytest.mark.services
either_screen = pytest.mark.parametrize("width", [PHONE, DESK])


def controls(width):
    """Where the buttons are while the board is in sight."""
    return "#dock" if width == PHONE else ".question.asked"


def seat_offered(club, members, browsers, ruleset, type, width):
    game = club.start(*members, ruleset=ruleset)
    seat = play_until_offered(club, game, type)
    return game, seat, browsers.open(members[seat - 1], f"/games/{game}", width)


@either_screen
def test_a_fantastate_turn_is_played_on_its_tiles(club, members, browsers, width):
    game, seat, page = seat_offered(club, members, browsers, "fantastate", "start", width)
    state = club.table(game).game
    start, green = next((f"A{row}", f"B{row}") for row in range(1, 8) if state.board[f"B{row}"].tile.kind in GREEN)

    with moving_on(page):
        point_at(page, "G7")
    with moving_on(page):
        press(page, "Undo", "#dock" if width == PHONE else "#undo")
    for tile in (start, green):
        with moving_on(page):
            point_at(page, tile)
    with moving_on(page):
        press(page, "Draw letters", controls(width))

    hero = club.table(game).game.hero(seat)
    assert (hero.place, len(hero.hand) > len(state.hero(seat).hand)) == (green, True)
    expect(page.locator("#standing")).to_contain_text("Waiting for")
    expect(page.locator("#dock" if width == PHONE else "#story")).to_contain_text(f"{members[seat - 1].name} draws")


@either_screen
def test_rune_stones_cards_are_used_in_the_order_they_are_picked(club, members, browsers, width):
    game, seat, page = seat_offered(club, members, browsers, "rune-stones", "use", width)
    table = club.table(game)
    lower, higher = sorted(card for card in table.game.druids[seat].hand if len(table.game.cards[card].ability) == 1)[
        :2
    ]

    point_at(page, higher)
    page.locator(".board-menu").get_by_role("button", name="Use abilities").click()
    point_at(page, lower)
    expect(page.locator("#board .ring.picked")).to_have_count(2)
    with moving_on(page):
        press(page, "Use abilities", controls(width))

    druid = club.table(game).game.druids[seat]
    expect(page.locator("#story")).to_contain_text(f"{higher} and {lower}")
    assert higher not in druid.hand + druid.deck + druid.discard


def test_a_creature_is_summoned_by_pointing_at_it_and_at_the_cards_that_pay(club, members, browsers):
    game, seat, page = seat_offered(club, members, browsers, "rune-stones", "summon", PHONE)
    wanted = offers(club.table(game), seat)["summon"].examples[0]

    for card in offers(club.table(game), seat)["summon"].choices["creatures"]:
        point_at(page, card)
    press(page, "Summon", "#dock")
    expect(page.get_by_role("alert")).to_contain_text("That costs")
    press(page, "Back", "#dock")
    expect(page.get_by_role("alert")).to_have_count(0)

    for card in (*wanted.creatures, *wanted.magic):
        point_at(page, card)
    with moving_on(page):
        press(page, "Summon", "#dock")

    druid = club.table(game).game.druids[seat]
    assert set(wanted.creatures) <= {*druid.hand, *druid.deck, *druid.discard}


def test_a_board_taller_than_the_window_scrolls_to_its_foot_and_nothing_covers_it(club, members, browsers):
    _, _, page = seat_offered(club, members, browsers, "rune-stones", "use", DESK)
    board = page.locator("#board")
    height = board.bounding_box()["height"]
    assert height > page.viewport_size["height"]

    page.mouse.wheel(0, board.bounding_box()["y"] + height - page.viewport_size["height"] + 100)

    expect(page.get_by_text("The board as text")).to_be_in_viewport()
    expect(page.locator("#dock")).to_be_visible()
    assert page.locator("#dock").bounding_box()["x"] > board.bounding_box()["x"] + board.bounding_box()["width"]


def point_at_table(page, x, y):
    """The table is 8 by 5, counted from its lower left corner."""
    table = page.locator("#board [data-point]")
    table.scroll_into_view_if_needed()
    box = table.bounding_box()
    touch(page, box["x"] + box["width"] * x / 8, box["y"] + box["height"] * (1 - y / 5))


@either_screen
def test_a_clay_creature_goes_where_the_table_is_touched(club, members, browsers, width):
    game, seat, page = seat_offered(club, members, browsers, "clay-arena", "move", width)
    arena = club.table(game).game.arena
    (before,) = arena.army(seat)
    steps = [(before.at[0] + across, before.at[1] + up) for across in (-30, 0, 30) for up in (-30, 0, 30)]
    goal = next(spot for spot in steps if spot != before.at and in_plain_sight(arena, before, spot))

    if width == PHONE:
        press(page, "Move to a point…", "#dock")
    with moving_on(page):
        point_at_table(page, goal[0] / UNIT, goal[1] / UNIT)

    (after,) = club.table(game).game.arena.army(seat)
    assert math.dist(after.at, goal) < 0.05 * UNIT


def test_a_clay_creature_is_sculpted_placed_and_sent_toward_a_foe(club, members, browsers):
    game, seat, page = seat_offered(club, members, browsers, "clay-arena", "sculpt", DESK)

    page.get_by_role("radio", name="pear").check()
    with moving_on(page):
        press(page, "Sculpt")
    with moving_on(page):
        point_at_table(page, 0.5, 1)
    (design,) = club.table(game).game.bench(seat)
    assert (design.shape, math.dist(design.place, (0.5 * UNIT, UNIT)) < 0.05 * UNIT) == ("pear", True)
    with moving_on(page):
        press(page, "Done")

    with moving_on(page):
        play_until(club, game, lambda table: "move_toward" in offers(table, seat))
    arena = club.table(game).game.arena
    (mine,), foe = arena.army(seat), arena.foes(seat)[0]
    point_at(page, foe.id)
    with moving_on(page):
        page.locator(".board-menu").get_by_role("button", name="Move toward").click()
    assert club.table(game).game.arena.piece(mine.id).gap_to(foe) < mine.gap_to(foe)


def test_a_turn_is_played_by_keyboard_alone(club, members, browsers):
    game, seat, page = seat_offered(club, members, browsers, "fantastate", "move", DESK)
    tile = offers(club.table(game), seat)["move"].choices["tile"][0]

    def tab_to(words):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.innerText").startswith(words):
                return
        pytest.fail(f"Tab never reaches {words!r}")

    tab_to(tile)
    with moving_on(page):
        page.keyboard.press("Enter")

    assert club.table(game).game.hero(seat).place == tile
    expect(page.locator("#announcer")).to_contain_text(f"to {tile}")
    expect(page.locator(".question h2").first).to_be_focused()
