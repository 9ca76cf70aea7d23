"""The aggregate round a ruleset: seats, start and end, windows and their clocks."""
