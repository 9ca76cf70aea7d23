"""An ended game, for keeping and auditing."""

from app.api.call import Call
from app.api.frame import Routes
from app.services.export import Export, export

BLUEPRINT = api = Routes("audit", "`turnpost verify` checks an export's dice without a server.")


@api.get("/games/<game_id>/export", scope="read", gives=Export)
def export_game(call: Call, game_id: str) -> Export:
    """Export a game that has ended, with its seed, its commands and its whole events."""
    return export(call.game(game_id))
