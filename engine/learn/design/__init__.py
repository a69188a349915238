"""From a survey as it was sampled, with weights, clusters, blanks and skips, to rows for a search."""
