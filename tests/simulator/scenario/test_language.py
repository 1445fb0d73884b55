import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_hw.cli import mastermind
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.language import VERBS, Vocabulary, read_line
from mastermind_hw.simulator.scenario.runner import run_stream, run_text
from mastermind_hw.text import decode, decode_lines

CLEAN = """\
start rules=two players=human,human  # a comment
code red - blue pink white
press ok
put 1.2 red half
row 1 red blue - - -
hold ok
wait 90s
expect keys=[[1,2]] phase=guess notice=null
hold red+white
show
"""
UNTIDY = """\
\t START  Rules = TWO\tplayers = Human, human\xa0
Code RED \u2013 Blue, pink, White#comment
  Press OK

put 1.2 Red HALF
ROW 01 red blue - - -
hold Ok
wait 1m 30 S
Expect KEYS = [ [1, 2] ] phase="Guess" notice=NULL
hold White + Red
Show"""
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "untidy": UNTIDY.encode(),
}


@pytest.fixture
def simulate(tmp_path):
    def run(content, *options):
        path = tmp_path / "a.scenario"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(mastermind, ["simulate", str(path), *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them_read_like_a_clean_one(simulate, console, form):
    result, clean = simulate(SAVED[form]), simulate(CLEAN).stdout
    assert (result.exit_code, result.stdout) == (0, clean)
    reading, writing = os.pipe()
    os.write(writing, SAVED[form])
    os.close(writing)
    shown = []
    run_stream(console, reading, "the pipe", shown.append)
    os.close(reading)
    assert shown[-1] == json.loads(clean)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("pres ok", 'Did you mean "press"'),
        ("press green", "not a button"),
        ("hold red+red", "twice"),
        ("row 13 red red red red red", "Rows are 1 to 12"),
        ("row 1 red red", "names 2"),
        ("code red red red red purpel", 'Did you mean "purple"'),
        ("put 1.6 red", "not a hole"),
        ("put 1.1 red quarter", "put 3.2 red"),
        ("take", "not a hole"),
        ("clear all", "not understood"),
        ("wait 25h", "24 hours"),
        ("wait 90", "90s"),
        ("wait -1s", "not a time"),
        ("wait " + "9" * 5000 + "s", "not a time"),
        ("start games=0", "from 1 to"),
        ("start colours=3", "from 4 to 8"),
        ("start gmes=2", 'Did you mean "games"'),
        ("start games=2 games=3", "twice"),
        ("start games", "KEY=VALUE"),
        ("start limit=soon", '"3m"'),
        ("start players=human", "list of 2"),
        ("start roles=fixed scoring=games", "does not go with"),
        ("break link", "--backend bridge"),
        ("expect", "not understood"),
        ("expect fase=menu", 'Did you mean "phase"'),
        ("expect keys=[[1,2]", "not JSON"),
        ("expect keys=" + "[" * 5000, "not JSON"),
        ("expect keys=" + '{"a":' * 1600, "not JSON"),
        ("\x1b[2J", "\\x1b"),
        ("x" * 20_000, "10,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(simulate, line, says):
    result = simulate(f"# first\n\n{line}\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.scenario: line 3: " in result.stderr
    assert says in result.stderr
    assert len(result.stderr) < 500


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"show\n\xe9\n", "line 2: this is not UTF-8"),
        ("show".encode("utf-16-le"), "not UTF-8"),
        (b"#\n" * 600_000, "1 MB"),
    ],
    ids=["latin-1", "no mark", "too long"],
)
def test_a_file_that_is_no_scenario_is_refused(simulate, content, says):
    result = simulate(content)
    assert (result.exit_code, says in result.stderr) == (2, True)


def test_a_failed_expectation_ends_the_run(simulate):
    result = simulate("show\nexpect phase=menu scores=[0,1]\nshow\n")
    assert (result.exit_code, result.stdout.count("\n")) == (1, 1)
    assert "line 2: expected scores=[0,1], but it is [0,0]" in result.stderr


def test_a_hash_within_quotes_starts_no_comment(simulate):
    leds = json.dumps(json.loads(simulate("show").stdout)["leds"], separators=(",", ":"))
    assert simulate(f"expect leds={leds} # fine").exit_code == 0
    assert simulate(f"expect leds={leds.replace('#00', '#01')}").exit_code == 1


def test_true_is_not_one(simulate):
    assert simulate("start\nexpect game=true").exit_code == 1


def test_the_seed_fixes_all_chance(simulate):
    script = "start players=computer,human limit=1s\nwait 20s\nshow\n"
    first, again, other = (simulate(script, "--seed", seed).stdout for seed in "112")
    assert first == again
    assert json.loads(first)["code"] != json.loads(other)["code"]


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.sampled_from(sorted(VERBS)), st.text(' =,.+-#"[]\\1²redokgamesphase', max_size=30) | st.text())
def test_any_line_is_read_or_refused(verb, rest):
    try:
        action = read_line(f"{verb} {rest}", Vocabulary(Settings(), ("phase",)))
    except BadInput as error:
        action = error.__str__
    assert callable(action)


@pytest.mark.slow
def test_standard_input_is_answered_line_by_line():
    command = [sys.executable, "-m", "mastermind_hw", "simulate", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:
        for line, phase in (("", "menu"), ("start", "code")):
            process.stdin.write(f"{line}\nshow\n")
            assert json.loads(process.stdout.readline())["phase"] == phase
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("redirection", "status", "lines"), [("<&-", 0, 1), (">&-", 0, 0), (">/dev/full", 1, 1)]
)
@pytest.mark.slow
def test_an_odd_stream_brings_no_traceback(redirection, status, lines):
    command = f"echo show | '{sys.executable}' -m mastermind_hw simulate - {redirection}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (status, lines)
    assert ("standard input holds no action" in done.stderr) == (redirection == "<&-")


def test_time_jumps_while_the_calibration_waits(console, monkeypatch):
    console.hold("ok+white")
    steps, step = [], console.console.ticker.step
    monkeypatch.setattr(console.console.ticker, "step", lambda now: (steps.append(now), step(now)))
    console.wait("1m")
    console.expect(phase="calibrate")
    assert len(steps) < 40


@pytest.mark.parametrize("text", ["", "# only a comment\n\n"])
def test_a_scenario_without_an_action_gets_a_warning(simulate, console, text):
    result = simulate(text)
    assert (result.exit_code, "a.scenario holds no action" in result.stderr) == (0, True)
    assert simulate(f"{text}wait 1s").stderr == ""
    with pytest.warns(UserWarning, match="no action"):
        run_text(console, text)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_file_and_a_stream_count_lines_alike(end):
    data = f"a{end}b{end}".encode()
    assert decode(data, "").split("\n") == list(decode_lines([data], "")) == ["a", "b", ""]
    for read in (lambda bad: decode(bad, ""), lambda bad: list(decode_lines([bad], ""))):
        with pytest.raises(BadInput, match="line 3"):
            read(data + b"\xff")
