"""Draws the display's picture: eight lines of 21 characters."""

import unicodedata
from typing import Any

from mastermind_hw.backends.pi.host import Host

WIDTH, HEIGHT = 128, 64
CELL_WIDTH, CELL_HEIGHT = 6, 8
COLUMNS = WIDTH // CELL_WIDTH
MARGIN = 1

_LOOKALIKES = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u00b7\u0141\u0142\u0110\u0111\u0131", "''\"\"---LlDdi"
)


class Typesetter:
    """Draws lines of text in the display's font."""

    def __init__(self, host: Host) -> None:
        self._images = host.library("PIL.Image")
        self._draw = host.library("PIL.ImageDraw").Draw
        fonts = host.library("luma.oled.const").ws0010.FONTDATA
        self._font = host.library("luma.core.bitmap_font").embedded_fonts(fonts, "FT01")
        self._glyphs: dict[str, Any] = {}

    def picture(self, page: list[str]) -> Any:
        picture = self._images.new("1", (WIDTH, HEIGHT))
        for row, line in enumerate(page):
            for column, character in enumerate(unicodedata.normalize("NFC", line)):
                picture.paste(self.glyph(character), (MARGIN + column * CELL_WIDTH, row * CELL_HEIGHT))
        return picture

    def glyph(self, character: str) -> Any:
        character = self._nearest(character)
        if character not in self._glyphs:
            self._glyphs[character] = self._images.new("1", (CELL_WIDTH, CELL_HEIGHT))
            self._draw(self._glyphs[character]).text((0, 0), character, font=self._font, fill=1)
        return self._glyphs[character]

    def _nearest(self, character: str) -> str:
        """A letter that the font lacks loses its accent, or becomes a question mark."""
        for choice in (character, unicodedata.normalize("NFKD", character.translate(_LOOKALIKES))[0]):
            if " " <= choice <= "}" or (choice.isalpha() and ord(choice) in self._font.font.mappings):
                return choice
        return "?"
