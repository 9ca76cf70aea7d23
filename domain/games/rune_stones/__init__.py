"""Rune Stones, with the Enchanted Forest and Rune Influx."""
