from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from domain.kernel import is_animated
from tests.browser.browsing import PHONE, faults, moving_on, press
from tests.mail.drawings import mime
from tests.web.positions import play_until

pytestmark = pytest.mark.services


def about_to(manner):
    def maker(table):
        draft = table.game.turn and table.game.turn.draft
        return draft and draft.manner == manner and draft.kind != "ruse" and table.game.turn.seat

    return maker


def draw_with_a_finger(page, start, end):
    """Between two spots, given as parts of the sheet's width and height."""
    sheet = page.locator("canvas")
    sheet.scroll_into_view_if_needed()
    box, screen = sheet.bounding_box(), page.context.new_cdp_session(page)
    for type, spots in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in spots]
        screen.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})


def test_a_drawn_clue_is_seen_guessed_and_revealed_beat_by_beat(club, members, browsers):
    game = club.start(*members, ruleset="fantastate", options={"overlap": False, "target": 20})
    seat, state = play_until(club, game, about_to("draw")), club.table(game).game
    initials = state.hero(seat).hand[: state.draft.size]
    name = " ".join(f"{letter}ozzle" for letter in initials)
    maker, (guesser, last) = members[seat - 1], [member for member in members if member != members[seat - 1]]
    drawing = browsers.open(maker, f"/games/{game}", PHONE)

    drawing.get_by_role("textbox", name="Name").fill(name)
    with moving_on(drawing):
        press(drawing, "Name")
    press(drawing, "Red")
    press(drawing, "Thick line")
    draw_with_a_finger(drawing, (0.1, 0.5), (0.9, 0.5))
    draw_with_a_finger(drawing, (0.5, 0.1), (0.5, 0.4))
    press(drawing, "Undo a stroke")
    with moving_on(drawing):
        club.play(game, last, "say A drawing must outlive this.")
    assert faults(drawing) == []
    with moving_on(drawing):
        press(drawing, "Give a picture")
    drawing.close()

    page = browsers.open(guesser, f"/games/{game}", PHONE, reduced_motion="no-preference")
    clue = page.get_by_role("img", name="given as a clue")
    expect(clue).not_to_have_js_property("naturalWidth", 0)
    seen = Image.open(BytesIO(page.request.get(clue.get_attribute("src")).body())).convert("RGB")
    stroke, undone = (seen.getpixel((seen.width // 2, int(seen.height * down))) for down in (0.5, 0.25))
    assert (stroke[0] > 180 > 100 > max(stroke[1:]), min(undone) > 240) == (True, True)
    assert page.locator(".initial").all_inner_texts() == initials
    assert name not in page.content()

    page.get_by_role("textbox", name="Guesses").fill(name)
    with moving_on(page):
        press(page, "Guess")
    expect(page.locator(".sealed")).to_contain_text(name)
    assert faults(page) == []

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    club.play(game, last, "pass")
    page.reload()
    beats = page.locator(".reveal li:not(.held)")
    expect(beats).to_have_count(1)
    page.clock.run_for(1200)
    expect(beats).to_have_count(2)
    press(page, "Show it all")
    expect(page.locator(".reveal .held")).to_have_count(0)
    expect(page.locator(".reveal")).to_contain_text(f"{guesser.name} finds")
    page.reload()
    expect(page.get_by_role("heading", name="The reveal")).to_be_visible()
    expect(beats.first).to_be_hidden()


def test_a_mime_takes_an_animated_picture_and_has_no_sheet_to_draw_on(club, members, browsers):
    game = club.start(*members, ruleset="fantastate", options={"overlap": False, "target": 20})
    seat, state = play_until(club, game, about_to("mime")), club.table(game).game
    name = " ".join(f"{letter}ozzle" for letter in state.hero(seat).hand[: state.draft.size])
    club.play(game, members[seat - 1], f"name {name}")
    page = browsers.open(members[seat - 1], f"/games/{game}", PHONE)

    page.locator("summary", has_text="Give a picture").click()
    page.get_by_label("An animated picture").set_input_files(
        {"name": "mime.gif", "mimeType": "image/gif", "buffer": mime()}
    )
    assert (page.locator("canvas").count(), faults(page)) == (0, [])
    with moving_on(page):
        club.play(game, members[seat % len(members)], "say The chosen file must outlive this.")
    with moving_on(page):
        press(page, "Give a picture")

    assert is_animated(club.table(game).game.calls[0].clues[0].picture)
