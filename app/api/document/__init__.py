"""The OpenAPI document, derived from the routes and from what each ruleset declares."""
