import re
from functools import cache

import numpy as np
import pytest

from docs.hardware.printed import HERE
from mastermind_hw.sensing.optical.palette import brightness_and_tint
from mastermind_hw.simulator.physics.optics import BACKDROP, GREY_BACKDROP
from tests.docs.rays import BLACK, WHITE, light_from
from tests.docs.solids import blocked, box, each_model, needs_openscad

pytestmark = [needs_openscad, pytest.mark.slow]


def on_board(model, at, height):
    size = model.size
    return np.array([size.sight[0] - at[0], height - size.board_to_hole, size.board_bottom + at[1]])


@cache
def light(model, peg=None, lift=0, backdrop=WHITE):
    surfaces = {
        "walls": (model.solid("test_piece", "body") + model.solid("test_piece", "floor"), BLACK),
        "backdrop": (model.solid("test_piece", "backdrop"), backdrop),
    }
    if peg:
        surfaces["peg"] = model.solid("peg", 8).translate((0, 0, lift)), peg
    size = model.size
    lamps = [on_board(model, at, size.lamp_height) for at in size.lamps_at]
    return light_from(surfaces, on_board(model, size.chip_at, size.chip_height), lamps, (0, 1, 0))


@each_model
def test_a_seated_peg_fills_the_view_and_a_lifted_one_does_not(model):
    seated, lifted = light(model, WHITE), light(model, WHITE, lift=model.size.stem_past_axis)
    assert seated["backdrop"] < 0.03 * seated["peg"]
    assert 0.3 < lifted["peg"] / seated["peg"] < 0.7


def swatch_reflects():
    """The red, green and blue that the guide's sRGB swatch of the backdrop stands for."""
    (swatch,) = re.findall(r"`#([0-9a-f]{6})`", (HERE.parent / "building/printing.md").read_text("utf-8"))
    return ((np.array(list(bytes.fromhex(swatch))) / 255 + 0.055) / 1.055) ** 2.4


def empty_hole(model, reflects):
    """What an empty hole reads in each channel, as a share of a white peg."""
    lit = [[light(model, peg, backdrop=share).total() for peg in (None, WHITE)] for share in reflects]
    return np.array([empty / white for empty, white in lit])


@each_model
def test_a_backdrop_of_the_guides_colour_reads_as_the_simulators(model):
    reads = empty_hole(model, swatch_reflects())
    print(f"{model}: of a white peg, an empty hole reads {reads.round(2)}, and should read {BACKDROP}.")
    (brightness,), (tint,) = brightness_and_tint(np.log([reads / BACKDROP]))
    assert abs(brightness) < 0.06
    assert tint < 0.03  # the nearest peg's tint is over 0.2 away


@each_model
def test_a_white_backdrop_reads_as_the_simulators_grey_and_the_sensor_never_sees_out(model):
    assert light(model)["outside"] == light(model, WHITE)["outside"] == 0
    empty, black, white = (light(model, peg).total() for peg in (None, BLACK, WHITE))
    assert (empty / white,) * 3 == pytest.approx(GREY_BACKDROP, abs=0.05)
    assert black < 0.25 * white


@each_model
def test_no_straight_line_leads_from_the_chip_to_the_mouth_of_the_hole(model):
    # Scattered rays can miss a sliver of the room, which the sun would not.
    size, body = model.size, model.solid("test_piece", "body")
    chip = on_board(model, size.chip_at, size.chip_height)
    rim = (size.bore / 2 - 0.05) * np.exp(1j * np.linspace(0, 2 * np.pi, 72))
    assert all(blocked(body, chip, (point.real, point.imag, size.body_height)) for point in rim)


@each_model
@pytest.mark.parametrize("source", ["row", "code_row"])
def test_a_sensor_has_a_room_of_its_own_with_only_its_hole_and_its_wires_notch_open(model, source):
    size = model.size
    # Lifted by a hair, so that faces that rest on each other count as closed.
    shell = model.solid(source, "body") + model.solid(source, "floor").translate((0, 0, 0.01))
    reach = size.wire_notch / 2 + 0.1
    tape = box((-reach, size.code_edges[0][1], -size.floor_thickness), (reach, size.board_back, 0.02))
    lid = box((-5, -5, size.body_height - 0.1), (5, 5, size.body_height + 1))
    air = box((-50, -80, -20), (250, 80, 60)) - shell - model.in_holes(tape + lid)
    spaces = [room for room in air.decompose() if room.volume() > 0]
    rooms = []
    for place in range(model.size.holes):
        chip = on_board(model, size.chip_at, 1) + np.array([place * size.hole_pitch, 0, 0])
        rooms += [room for room in spaces if (room ^ box(chip, chip + 0.1)).volume()]
    assert len(rooms) == model.size.holes
    for room in rooms:
        low, high = np.reshape(room.bounding_box(), (2, 3))
        assert high[0] - low[0] < size.hole_pitch


@each_model
def test_each_key_window_looks_down_on_one_pixel_in_the_order_of_the_holes(model):
    size, body, strip = model.size, model.solid("row", "body"), model.solid("bought", "strip")
    line = np.arange(size.last_hole + 6, size.right_edge, 0.5)
    seen = [x for x in line if not blocked(body, (x, 0.1, 60), (x, 0.1, size.shelf_height))]
    windows = np.split(seen, np.flatnonzero(np.diff(seen) > 1) + 1)
    assert len(windows) == model.size.holes
    for window in windows:
        assert blocked(strip, (window.mean(), 0.1, 60), (window.mean(), 0.1, size.shelf_height + 1))
