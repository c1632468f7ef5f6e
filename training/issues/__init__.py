"""Train the network that finds issues."""
