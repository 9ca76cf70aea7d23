"""Composing mail and reading replies. The sockets are in `workers.mail`."""
