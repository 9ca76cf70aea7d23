"""Use cases. A door opens one transaction, a `Work`, and calls them inside it."""
