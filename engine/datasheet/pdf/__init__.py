"""Draws a datasheet with ReportLab."""
