"""Tables, and the plain reads and writes on them."""
