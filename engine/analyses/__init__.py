"""What a study can find out, one folder each."""
