"""Page one, which stands alone."""
