"""A hole that cannot be read does not end the match."""

from tests.controller.steps import CODE, film, heard, lock, play


def press(hands, button, times):
    for _ in range(times):
        hands.press(button)


def test_the_buttons_step_each_dead_holes_colour_on_its_led(console):
    lock(console)
    console.row(1, CODE)
    for hole in ("1.2", "1.5"):
        console.break_sensor(hole)
    press(console, "white", 4)
    assert all(g > 0 == r for r, g, _ in (frame[0][1] for frame in film(console, 1)))
    console.press("ok")
    console.expect(notice="sensor-fault", holes=["1.5"])
    press(console, "red", 1)
    console.press("ok")
    console.expect(keys=[[5, 0]])


def test_an_unsure_hole_can_be_stepped_only_after_ten_seconds(console):
    lock(console)
    console.row(1, CODE)
    console.put("1.1", "red", half=True)
    console.press("white")
    console.press("ok")
    console.expect(notice="unsure")
    console.wait(8)
    console.press("white")
    console.press("ok")
    console.expect(keys=[[5, 0]])


def test_a_choice_for_a_long_unsure_hole_goes_when_its_peg_is_exchanged(console):
    lock(console)
    console.row(1, CODE)
    console.put("1.1", "red", half=True)
    console.wait(11)
    console.press("white")
    console.expect('sentence~"taken as red"')
    console.put("1.1", "green", half=True)
    console.press("ok")
    console.expect(notice="unsure", keys=[])


def test_a_hole_that_reads_again_speaks_for_itself(console):
    lock(console)
    console.row(1, "blue green blue pink white")
    console.break_sensor("1.1")
    console.press("white")
    console.mend()
    console.press("ok")
    console.expect(keys=[[4, 0]])


def lend_a_hole(hands, colour, working="code.1"):
    hands.put(working, colour)
    sound = heard(hands, lambda: hands.press("white"))
    return sound, film(hands, 2), hands.show()


def test_a_dead_hole_of_the_code_has_its_peg_read_in_another(console):
    console.start()
    console.break_sensor("code.3")
    console.code(CODE)
    console.press("ok")
    console.expect(notice="sensor-fault", holes=["code.3"])
    console.press("white")
    console.expect(notice="one-peg-only")
    console.clear()
    lend_a_hole(console, "yellow")
    console.press("red")
    lend_a_hole(console, "blue")
    console.code(CODE)
    console.press("ok")
    play(console, CODE)
    console.expect(phase="reveal", code=CODE.split())


def test_nothing_shows_which_peg_that_was(make_console):
    seen = []
    for colour in ("blue", "orange", "-"):
        console = make_console()
        console.start(rules="two")
        console.break_sensor("code.3")
        seen.append(lend_a_hole(console, colour))
    assert seen[0] == seen[1] == seen[2]


def test_row_one_lends_a_hole_when_the_whole_code_row_is_dead(console):
    console.start()
    for place in range(1, 6):
        console.break_sensor(f"code.{place}")
    for colour in CODE.split():
        lend_a_hole(console, colour, "1.3")
    console.press("ok")
    play(console, CODE)
    console.expect(phase="reveal", code=CODE.split())
