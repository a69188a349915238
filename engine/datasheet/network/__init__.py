"""The learned network in words and pictures, for its sections and for the window."""
