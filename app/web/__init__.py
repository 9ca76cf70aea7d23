"""The web pages: Jinja over the same use cases as the API. Nothing here knows a particular game."""
