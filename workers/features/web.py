"""The web pages."""

from app.web.feature import Web

FEATURES = (Web(),)
