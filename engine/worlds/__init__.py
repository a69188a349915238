"""Which simulated worlds resemble a design or a dataset."""
