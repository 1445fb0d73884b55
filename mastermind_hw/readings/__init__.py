"""People's own files of sensor readings, and the trial of their pegs."""
