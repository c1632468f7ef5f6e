"""The table of tasks, and running them over many texts."""
