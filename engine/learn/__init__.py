"""The entropy kernel, the scores and the structure learners."""
