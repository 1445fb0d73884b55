"""The LEDs and the buzzer, as a function of the status and the time."""
