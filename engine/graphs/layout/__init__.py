"""Where to draw the variables and links of a network."""
