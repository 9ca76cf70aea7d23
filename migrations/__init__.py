"""Alembic migrations, run by `turnpost migrate`."""
