"""The routes. Each module here exports a blueprint, `PAGES`."""
