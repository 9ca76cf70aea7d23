"""Clay Arena in words and pictures."""
