"""Storage, use cases and the doors that lead to them."""
