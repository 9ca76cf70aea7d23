import pytest

from app.render.svg import drawing, width_for


@pytest.mark.parametrize(("height", "width"), [(50, 900), (100, 800), (400, 600)])
def test_a_drawing_gets_its_share_of_pixels_within_the_widths_that_read_well(height, width):
    assert width_for(drawing(100, height, "A board"), 640_000) == width
