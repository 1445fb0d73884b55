import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.doctor.config_edits import rewrite
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.files import load_settings

MAP = {("sensors", "holes", "1.1"): {"bus": 1, "path": "0x70:6"}, ("sensors", "holes", "1.2"): None}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[leds]\nskip = 1",
        '[sensors]\nchip = "apds9999"\n[leds]\nskip = 1',
        'sensors.chip = "apds9999"\nleds.skip = 1',
        'sensors = { chip = "apds9999" }',
        'sensors.holes."1.2" = "0x70:7"',
        '[Sensors.Holes]\n"01.1" = "0x70:5"\n"1.2" = "0x70:7"',
        '[sensors.holes]\n1.1 = "0x70:5"\n1.2 = "0x70:7"',
        '[sensors.holes]\n1.2 = "0x70:7"',
        '[sensors.holes."1.1"]\npath = "0x70:5"\n[leds]\nskip = 1',
        '[sensors]\nholes = { "1.2" = "0x70:7" }',
        "[[sensors.buses]]\nlinux = 1\n[leds]\nskip = 1\n[[sensors.buses]]\nlinux = 4\nsda = 14\nscl = 15",
    ],
)
def test_the_map_goes_in_however_the_file_is_laid_out(tmp_path, text):
    path = tmp_path / "console.toml"
    path.write_text(f"# mine\n{text}")
    before = load_settings(path)
    rewrite(path, MAP)
    after = load_settings(path)
    assert [after.sensors.routes()[Hole(1, place)].path for place in (1, 2)] == ["0x70:6", "0x70:1"]
    assert (after.leds, after.sensors.chip, after.sensors.buses) == (
        before.leds,
        before.sensors.chip,
        before.sensors.buses,
    )
    assert path.read_text().startswith("# mine\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_rights_links_and_a_comment_beside_the_value_stay(tmp_path, encoding):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    original = '[leds]\r\norder = "grb"  # Zo\u00eb\'s strip\r\n'.encode(encoding)
    real.write_bytes(original)
    real.chmod(0o640)
    link.symlink_to(real)
    former = rewrite(link, {("leds", "order"): "rgb"})
    assert real.read_bytes().decode(encoding) == '[leds]\r\norder = "rgb"  # Zo\u00eb\'s strip\r\n'
    assert (link.is_symlink(), real.stat().st_mode & 0o777, former.read_bytes()) == (True, 0o640, original)


def test_the_users_own_draft_beside_the_file_is_left_alone(tmp_path):
    path, draft = tmp_path / "console.toml", tmp_path / "console.toml.new"
    path.write_text("")
    draft.write_text("# mine")
    rewrite(path, {("leds", "order"): "rgb"})
    assert draft.read_text() == "# mine"


def test_a_change_that_would_spoil_the_file_is_not_made(tmp_path):
    path = tmp_path / "console.toml"
    path.write_text("[buttons]\nok = 5\n")
    with pytest.raises(BadInput, match="already used"):
        rewrite(path, {("buttons", "ok"): 6})
    assert (path.read_text(), list(tmp_path.iterdir())) == ("[buttons]\nok = 5\n", [path])
