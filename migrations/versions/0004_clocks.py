"""The tables of clocks."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "outages",
        sa.Column("began", sa.DateTime(timezone=True), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("ended", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("began", "cause", name=op.f("outages_pkey")),
    )
    op.create_table(
        "reminders_sent",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("window_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "window_id", "seat", "due", name=op.f("reminders_sent_pkey")),
    )
    op.create_table(
        "clock_choices",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("reminders", sa.LargeBinary(), nullable=True),
        sa.Column("daily_list", sa.Text(), nullable=True),
        sa.Column("next_list_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("calendar_token", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("clock_choices_player_id_fkey")),
        sa.PrimaryKeyConstraint("player_id", name=op.f("clock_choices_pkey")),
        sa.UniqueConstraint("calendar_token", name=op.f("clock_choices_calendar_token_key")),
    )
    op.create_table(
        "vacations",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("begins", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("vacations_player_id_fkey")),
        sa.PrimaryKeyConstraint("player_id", "begins", name=op.f("vacations_pkey")),
    )
    op.create_table(
        "orders",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("orders", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("orders_game_id_fkey")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("orders_player_id_fkey")),
        sa.PrimaryKeyConstraint("game_id", "player_id", name=op.f("orders_pkey")),
    )
    op.create_index(op.f("orders_by_player_id"), "orders", ["player_id"], unique=False)
    op.create_table(
        "rematches",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("rematch_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("rematches_game_id_fkey")),
        sa.ForeignKeyConstraint(["rematch_id"], ["games.id"], name=op.f("rematches_rematch_id_fkey")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("rematches_pkey")),
    )
