"""The tables of web."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "browser_sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("browser_sessions_player_id_fkey")),
        sa.PrimaryKeyConstraint("digest", name=op.f("browser_sessions_pkey")),
    )
    op.create_index(op.f("browser_sessions_by_player_id"), "browser_sessions", ["player_id"], unique=False)
