"""The browsers that are signed in."""

from sqlalchemy import Column, ForeignKey, Table, Text

from app.store.schema import Moment, metadata

browser_sessions = Table(
    "browser_sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
)
