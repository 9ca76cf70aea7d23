"""The tables of league."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("running", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("snapshot", sa.LargeBinary(), nullable=True),
        sa.Column("snapshot_code", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("leagues_pkey")),
    )
    op.create_table(
        "league_members",
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("organiser", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name=op.f("league_members_league_id_fkey")),
        sa.PrimaryKeyConstraint("league_id", "player_id", name=op.f("league_members_pkey")),
    )
    op.create_index(op.f("league_members_by_player_id"), "league_members", ["player_id"], unique=False)
    op.create_table(
        "league_ratings",
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name=op.f("league_ratings_league_id_fkey")),
        sa.PrimaryKeyConstraint("league_id", "player_id", "seq", name=op.f("league_ratings_pkey")),
    )
    op.create_table(
        "league_seasons",
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("snapshot", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name=op.f("league_seasons_league_id_fkey")),
        sa.PrimaryKeyConstraint("league_id", "number", name=op.f("league_seasons_pkey")),
    )
