"""From a file to its columns."""
