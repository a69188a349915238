"""The pooled regression, and the scripts that fit it."""
