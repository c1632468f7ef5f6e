"""The shipped models that turn everyday roman into each Indian language."""
