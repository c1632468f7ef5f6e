"""The shipped models that turn everyday roman into Hindi and Kannada."""
