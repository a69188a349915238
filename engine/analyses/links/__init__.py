"""The network learned from the user's data, with a confidence for each link."""
