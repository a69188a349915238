"""What changes the outcome, and by how much."""
