"""The odds ratios in a study of release 0.1.0, which read them off each resample's network."""
