"""Effects from rows, a design and a time order."""
