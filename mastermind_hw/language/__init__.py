"""Puts messages into words, for the eye and for the ear, from one gettext catalogue."""
