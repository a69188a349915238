"""Run a specification, keep its results and gather the findings."""
