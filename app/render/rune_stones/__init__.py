"""Rune Stones in words and pictures."""
