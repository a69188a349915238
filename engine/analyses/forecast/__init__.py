"""Simulated trials, and the forecast and recommendation drawn from them."""
