"""Where a game stands, as plain text."""

from app.render.presenter import Presenter
from app.render.voice import Voice
from domain.table.sight import Sight


def waiting_lines(seen: Sight, presenter: Presenter, voice: Voice) -> list[str]:
    """Whom the game awaits and until when, or how it ended."""
    if seen.result:
        return [voice("result.winners" if seen.result.winners else "result.no_winner", winners=seen.result.winners)]
    lines = [
        voice("position.awaits", subject=presenter.subject(each.window, voice), seat=seat, deadline=deadline)
        for each in seen.windows
        for seat, deadline in each.deadlines.items()
    ]
    return lines if seen.status == "playing" else [voice(f"position.{seen.status}")]


def position_text(seen: Sight, presenter: Presenter, voice: Voice) -> str:
    parts = ["\n".join(waiting_lines(seen, presenter, voice))]
    if seen.view is not None:
        parts += [presenter.prompt(seen.view, each.window, voice) for each in seen.windows if each.offers]
        parts.append(presenter.board_text(seen.view, voice))
    return "\n\n".join(part for part in parts if part)
