"""The REST API. Each module of `routes` that exports a `BLUEPRINT` is found by itself."""
