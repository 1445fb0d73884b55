"""Draws the picture on the player's card from the simulated strip: python -m tools.light_patterns"""

from pathlib import Path

from mastermind_hw.settings.colours import as_hex
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "lights.svg"
CODE = "red green blue pink white"

# Each caption, and what hands do just before its picture.
MOMENTS = {
    "Preset 2|is chosen": "press white",
    "Player 1|sets a code": "start",
    "Keys, and|row 3 as read": f"code {CODE}; press ok; row 1 red blue yellow yellow green; press ok; "
    "row 2 red green pink blue blue; press ok; row 3 orange green blue - -",
    "Refused: two|empty holes": "press ok",
    "Paused|": "hold red; wait 0.5s",
    "Reveal: the|code on top": f"hold red; row 3 {CODE}; press ok",
    "Score:|3 to 0": "press white",
    "Change|seats": "clear; press ok; wait 0.4s",
    "Player 1|wins": f"code {CODE}; press ok; row 1 {CODE}; press ok; clear; press ok",
}
PITCH, PANEL = 15, 98


def _seen(duty, leds):
    """The colour for a screen: brightness and gamma undone."""
    return as_hex(
        tuple(min(255, round(255 * (level / 255 / leds.brightness) ** (1 / leds.gamma))) for level in duty)
    )


def picture():
    shapes = []
    with Hands.at_console() as hands:
        for panel, (caption, actions) in enumerate(MOMENTS.items()):
            run_text(hands, actions.replace(";", "\n"))
            left = 5 + panel * PANEL
            shapes.append(f'<rect x="{left}" y="5" width="88" height="193" rx="8" fill="#15171c"/>')
            for key, duty in enumerate(hands.world.chain.leds):
                x, y = left + 14 + key % 5 * PITCH, 19 + (11 - key // 5) * PITCH
                fill = _seen(duty, hands.console.settings.leds) if any(duty) else "#23262d"
                shapes.append(f'<circle cx="{x}" cy="{y}" r="5.5" fill="{fill}"/>')
            for line, words in enumerate(caption.split("|")):
                shapes.append(f'<text x="{left + 44}" y="{215 + 14 * line}">{words}</text>')
    width = len(MOMENTS) * PANEL
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 238" width="{width}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">\n'
        f'<rect width="{width}" height="238" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
