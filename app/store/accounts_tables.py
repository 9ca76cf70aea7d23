"""The tables of accounts and of the API."""

from sqlalchemy import Column, Index, Integer, LargeBinary, Table, Text

from app.store.schema import Moment, metadata

# Mailed links, by the digest of their secret. The details are for an address that has no player yet.
signin_links = Table(
    "signin_links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("address", Text, nullable=False, index=True),
    Column("player_id", Text),
    Column("name", Text),
    Column("language", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("next_path", Text, nullable=False),
    Column("expires_at", Moment, nullable=False),
)

# RFC 8628. `status` is pending, approved or denied.
device_codes = Table(
    "device_codes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("user_code", Text, nullable=False, unique=True),
    Column("client", Text, nullable=False),
    Column("scopes", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("player_id", Text),
    Column("poll_seconds", Integer, nullable=False),
    Column("polled_at", Moment),
    Column("expires_at", Moment, nullable=False),
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("salt", LargeBinary, nullable=False),
    Column("answer", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
)

# The order in which each list first showed its items, which is what a cursor counts.
listings = Table(
    "listings",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("list", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("place", Integer, nullable=False),
    Index("listings_in_order", "owner", "list", "place", unique=True),
)

# Each list's lock, and its last place: one is never given twice, even once its item has been pruned.
listing_heads = Table(
    "listing_heads",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("list", Text, primary_key=True),
    Column("last_place", Integer, nullable=False),
)
