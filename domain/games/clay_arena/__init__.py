"""Clay Arena. Lengths are whole hundredths of a unit, and clay is whole eighths of a dose."""
