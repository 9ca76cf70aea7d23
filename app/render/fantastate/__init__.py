"""Fantastate in words and pictures."""
