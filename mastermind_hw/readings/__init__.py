"""Reads users' files of sensor readings, and judges whether their pegs can be told apart."""
