"""The model that knows text typed in legacy fonts."""
