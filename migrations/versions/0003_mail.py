"""The tables of mail."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "imap_folders",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("validity", sa.BigInteger(), nullable=False),
        sa.Column("last_uid", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("imap_folders_pkey")),
    )
    op.create_table(
        "inbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("holds_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("inbox_pkey")),
        sa.UniqueConstraint("digest", name=op.f("inbox_digest_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("inbox_by_player_id_received_at"), "inbox", ["player_id", "received_at"], unique=False)
    op.create_index(op.f("inbox_by_token"), "inbox", ["token"], unique=False)
    op.create_index(
        "inbox_raw",
        "inbox",
        ["received_at"],
        unique=False,
        postgresql_where=sa.text("raw IS NOT NULL"),
        sqlite_where=sa.text("raw IS NOT NULL"),
    )
    op.create_index(
        "inbox_unplayed",
        "inbox",
        ["game_id"],
        unique=False,
        postgresql_where=sa.text("state IN ('waiting', 'held')"),
        sqlite_where=sa.text("state IN ('waiting', 'held')"),
    )
    op.create_table(
        "mail_owed",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("mail_owed_pkey")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("mail_owed_by_game_id_player_id"), "mail_owed", ["game_id", "player_id"], unique=False)
    op.create_table(
        "mail_threads",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("told", sa.Integer(), nullable=False),
        sa.Column("writer", sa.Text(), nullable=True),
        sa.Column("writing_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("again", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game_id", name=op.f("mail_threads_pkey")),
    )
    op.create_table(
        "mails",
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("seen", sa.Integer(), nullable=True),
        sa.Column("window_id", sa.Integer(), nullable=True),
        sa.Column("inbox_id", sa.BigInteger(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("token", name=op.f("mails_pkey")),
    )
    op.create_index(op.f("mails_by_player_id"), "mails", ["player_id"], unique=False)
    op.create_index(op.f("mails_by_sent_at"), "mails", ["sent_at"], unique=False)
    op.create_table(
        "pictures",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("named_after", sa.Integer(), nullable=True),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pictures_pkey")),
    )
    op.create_index(op.f("pictures_by_player_id_game_id"), "pictures", ["player_id", "game_id"], unique=False)
    op.create_index(
        "pictures_unnamed",
        "pictures",
        ["created_at"],
        unique=False,
        postgresql_where=sa.text("named_after IS NULL"),
        sqlite_where=sa.text("named_after IS NULL"),
    )
