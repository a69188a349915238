"""Worlds whose truth is known: structures, probability tables and sampling."""
