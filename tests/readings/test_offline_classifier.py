import numpy as np
import pytest

from mastermind_hw.readings.offline_classifier import OfflineClassifier, WhyUnsure
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.simulator.physics.optics import BACKDROP, SURFACES, WHITE

COLOURS = {
    "empty": (500, 480, 420),
    "red": (1200, 460, 440),
    "orange": (1850, 810, 530),
    "green": (560, 900, 500),
    "blue": (400, 650, 900),
    "white": (2350, 2200, 1940),
}


def with_clear(rows):
    rows = np.array(rows, dtype=float).reshape(-1, 3)
    return np.column_stack([rows, rows.sum(axis=1)])


def taught(colours=COLOURS, scale=1.0):
    chance, labels = np.random.default_rng(0), [name for name in colours for _ in range(6)]
    noise = chance.normal(1, 0.03, (len(labels), 1)) * chance.normal(1, 0.01, (len(labels), 3))
    return OfflineClassifier(labels, with_clear([colours[name] for name in labels] * noise * scale))


@pytest.mark.parametrize("day", [0.92, 1, 1.08])
@pytest.mark.parametrize("scale", [1, 1 / 4096, 40])
def test_colours_are_known_on_another_day_and_in_any_unit(day, scale):
    learnt = taught(scale=scale)
    assert learnt.read(with_clear(list(COLOURS.values())) * day * scale) == list(COLOURS)
    assert learnt.too_close == learnt.never_given == []


@pytest.mark.parametrize("colour", list(COLOURS)[1:])
def test_a_loose_peg_is_itself_or_unsure_and_a_half_seated_one_unsure(colour):
    empty, peg = np.array(COLOURS["empty"]), np.array(COLOURS[colour])
    said = taught().read(
        with_clear([empty + share * (peg - empty) for share in (0.5, *np.arange(0.2, 1, 0.02))])
    )
    assert said[0] is None
    assert set(said) == {None, colour}


@pytest.mark.parametrize("colour", list(COLOURS)[1:])
def test_a_colour_never_shown_is_refused(colour):
    others = {name: level for name, level in COLOURS.items() if name != colour}
    assert taught(others).read(with_clear(COLOURS[colour])) == [None]


@pytest.mark.parametrize(
    "reading",
    [
        (0, 0, 0, 0),
        (1200, np.nan, 440, 2100),
        (1200, 460, 440, np.nan),
        (65535,) * 4,
        (1200, 460, 440, 0),
        (1200, 460, 440, 1500),
        (1200, 460, 440, 65535),
        (-1200, 460, 440, 2100),
    ],
)
def test_impossible_readings_are_refused(reading):
    assert taught().read(np.array([reading], dtype=float)) == [None]


def test_a_sensor_that_lay_still_for_its_lesson_knows_the_empty_hole_on_a_dimmer_day():
    looks = {name: SURFACES[name] for name in DEFAULT_COLOURS} | {"empty": BACKDROP}
    levels, chance = np.array(list(looks.values())) * WHITE[:3], np.random.default_rng(0)
    learnt = OfflineClassifier(list(looks) * 10, np.tile(levels, (10, 1)))
    later = 0.9 * levels[-1] * chance.normal(1, 0.03, (500, 1)) * chance.normal(1, 0.015, (500, 3))
    assert learnt.read(later).count("empty") >= 490
    assert set(learnt.read((levels[:-1] + levels[-1]) / 2)) == {None}


def test_twins_are_named_and_never_given():
    learnt = taught(COLOURS | {"scarlet": (1230, 468, 445)})
    assert (learnt.too_close, learnt.never_given) == ([("red", "scarlet")], ["red", "scarlet"])
    assert learnt.read(with_clear([COLOURS["red"], COLOURS["blue"]])) == [None, "blue"]


def test_one_reading_of_each_colour_is_enough_to_begin_with():
    counts = with_clear(list(COLOURS.values()))
    assert OfflineClassifier(list(COLOURS), counts).read(counts[:, :3] * 1.03) == list(COLOURS)


def placed(levels, times, chance, common=0.03, each=0.01):
    """Each level in turn, `times` over."""
    rows = np.tile(levels, (times, 1))
    return rows * np.exp(chance.normal(0, common, (len(rows), 1)) + chance.normal(0, each, rows.shape))


def of_one_placement(names, levels, chance, common=0.03, each=0.01):
    rows = placed(levels, 1, chance, common, each).repeat(10, axis=0)
    return np.repeat(names, 10).tolist(), np.round(chance.normal(rows, 0.5))


@pytest.mark.parametrize("seed", [3, 5])
def test_a_narrow_label_gives_way_where_a_wide_neighbour_reaches(seed):
    levels, names = np.array([(600, 220, 180), (600, 250, 185), (200, 300, 520)]), ["red", "orange", "blue"]
    chance, each = np.random.default_rng(seed), np.array([[0.007], [0.07], [0.007]])
    learnt = OfflineClassifier(names * 10, placed(levels, 10, chance, 0.005, np.tile(each, (10, 1))))
    assert (learnt.too_close, learnt.of_one_placement.any()) == ([("red", "orange")], False)
    assert set(learnt.read(placed(levels[1], 300, chance, 0, 0.07))) == {"orange", None}


GREYS = {"white": (2000, 1900, 1700), "grey": (1300, 1240, 1100), "red": (1200, 460, 440)}


@pytest.mark.parametrize("shuffled", [False, True])
def test_one_placement_does_not_vouch_for_colours_that_wider_scatter_would_mix(shuffled):
    levels, chance = np.array(list(GREYS.values())), np.random.default_rng(0)
    labels, counts = of_one_placement(list(GREYS), levels, chance)
    order = chance.permutation(30) if shuffled else np.arange(30)
    learnt = OfflineClassifier([labels[at] for at in order], counts[order])
    dim_white, red = learnt.explain(np.array([0.68 * levels[0], levels[2]]))
    assert (dim_white, red.label) == (("grey", "white", WhyUnsure.ONE_PLACEMENT), "red")


def test_the_same_colours_are_given_once_they_were_placed_in_turn():
    levels = np.array(list(GREYS.values()))
    counts = placed(levels, 5, np.random.default_rng(0))
    assert OfflineClassifier(list(GREYS) * 5, counts).read(levels) == list(GREYS)
    in_bursts = counts.reshape(5, 3, 3).transpose(1, 0, 2).reshape(-1, 3)
    assert OfflineClassifier(np.repeat(list(GREYS), 5).tolist(), in_bursts).read(levels) == [
        None,
        None,
        "red",
    ]


@pytest.mark.parametrize(("common", "each", "most_unsure"), [(0.03, 0.01, 0.01), (0.08, 0.03, 0.15)])
def test_one_placement_of_good_pegs_is_still_of_use(common, each, most_unsure):
    looks = {name: SURFACES[name] for name in DEFAULT_COLOURS} | {"empty": BACKDROP}
    levels, said = np.array(list(looks.values())) * WHITE[:3], []
    for chance in map(np.random.default_rng, range(12)):
        learnt = OfflineClassifier(*of_one_placement(list(looks), levels, chance, common, each))
        said += learnt.read(placed(levels, 60, chance, common, each))
    print(f"{common:.0%} and {each:.0%}: {said.count(None) / len(said):.1%} unsure")
    assert all(label in (truth, None) for label, truth in zip(said, list(looks) * 720, strict=True))
    assert said.count(None) <= most_unsure * len(said)
