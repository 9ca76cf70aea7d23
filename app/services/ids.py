"""Identifiers that cannot be guessed, and that survive a change of letter case."""

import secrets

ALPHABET = b"abcdefghijklmnopqrstuvwxyz234567" * 8


def new_id(length: int = 16) -> str:
    return secrets.token_bytes(length).translate(ALPHABET).decode()
