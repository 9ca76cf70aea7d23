"""Background work and the process commands."""
