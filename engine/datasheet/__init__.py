"""What the datasheet says, and the files that carry it."""
