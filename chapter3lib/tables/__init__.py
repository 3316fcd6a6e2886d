"""A learner's own table: reading the file, and comparing the classifiers on it."""
