"""Leagues."""

from app.leagues.feature import Leagues

FEATURES = (Leagues(),)
