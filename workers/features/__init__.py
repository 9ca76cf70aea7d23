"""Each module here exports the `FEATURES` of one part of the service."""
