"""MicroPython for a Raspberry Pi Pico. The scanner and the protocol also run on the Pi."""
