from pathlib import Path

from app.render.presenter import Presenter
from app.render.svg import drawing, tag


class HiddenNumberPresenter(Presenter):
    folder = Path(__file__).parent

    def board_text(self, view, voice):
        return "\n".join(f"{voice.who(seat)}: {score}" for seat, score in view.scores.items())

    def board_svg(self, view, voice):
        rows = self.board_text(view, voice).splitlines()
        return drawing(200, 130, "Scores", *(tag("text", row, x=5, y=20 * n) for n, row in enumerate(rows, 1)))

    def prompt(self, view, window, voice):
        return voice("prompt", clue=view.clue) if view.clue else ""


PRESENTER = HiddenNumberPresenter()
