"""Charts as finished geometry, for the window and the PDF to draw."""
