"""Models of the I2C bus and its chips, for the real drivers to run on."""
