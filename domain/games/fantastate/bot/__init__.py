"""The bot. It gets its seat's view and offers, and so can read no secret."""

from domain.games.fantastate.bot.choices import decide

__all__ = ["decide"]
