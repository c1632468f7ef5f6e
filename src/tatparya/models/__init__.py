"""Model folders, the two encoders and the features that tasks share."""
