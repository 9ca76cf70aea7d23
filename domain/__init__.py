"""The rules: no framework, network, wall clock or global randomness."""
