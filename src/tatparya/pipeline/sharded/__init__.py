"""A job over many files, here or on a cluster, that resumes after a stop."""
