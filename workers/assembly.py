"""Puts the service together from its features."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from importlib import import_module
from pkgutil import iter_modules

import workers.features
from app.health import Health
from app.services.bots import Bots
from app.services.changes import Changes
from app.services.feature import Feature
from app.services.lines import Lines
from app.services.service import Service, wall_clock
from app.services.upkeep import Upkeep
from app.settings import Settings, generated_key
from domain.games import rulesets
from domain.kernel.ruleset import AnyRuleset


def features() -> list[Feature]:
    parts = [import_module(f"workers.features.{part.name}") for part in iter_modules(workers.features.__path__)]
    return [Upkeep(), Health(), Lines(), Bots(), Changes(), *(each for part in parts for each in part.FEATURES)]


def assemble(
    settings: Settings, now: Callable[[], datetime] = wall_clock, games: Mapping[str, AnyRuleset] | None = None
) -> Service:
    if not settings.secret_key:
        settings = replace(settings, secret_key=generated_key(settings.key_file))
    return Service(settings, features(), games or rulesets(), now)
