"""The program's time may jump while the hardware's stands."""

from mastermind_hw.testing import Hands


def test_a_reading_that_spans_a_jump_is_dated_before_it():
    """Otherwise light from before the jump, such as a code's lamp's, would pass for light from after it."""
    with Hands.at_console() as hands:
        console, read, began = hands.console, hands.console.board.read, []

        def spy(now):
            inputs = read(now)
            began.append(inputs.readings.began.max())
            return inputs

        console.board.read, before = spy, console.now
        console.run_to(before + 60)
        for _ in range(3):
            console.tick()
    assert began[0] < before
    assert began[-1] > before + 59
