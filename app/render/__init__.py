"""Words and pictures, made from views. A game's folder here has the same name as in `domain.games`."""

from functools import cache
from importlib import import_module

from app.render.presenter import Presenter
from domain.kernel.ruleset import AnyRuleset


@cache
def presenter_for(ruleset: AnyRuleset) -> Presenter:
    package = type(ruleset).__module__.rpartition(".")[0].replace("domain.games", __name__)
    presenter: Presenter = import_module(f"{package}.presenter").PRESENTER
    return presenter
