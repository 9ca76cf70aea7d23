"""Identifiers that cannot be guessed, and that survive a change of letter case."""

import secrets
from base64 import b32encode


def new_id(length: int = 16) -> str:
    return b32encode(secrets.token_bytes(length)).decode().lower()[:length]
