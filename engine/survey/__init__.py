"""Read a survey file, propose how to use each column, and encode it."""
