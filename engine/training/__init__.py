"""Fits the bundled models. Nothing imports it, and the installers leave it out."""
