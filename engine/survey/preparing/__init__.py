"""From columns to the dataset that is analysed."""
