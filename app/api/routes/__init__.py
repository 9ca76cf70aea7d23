"""A module for each resource. See `app.api.frame` for how to write one."""
