"""The JSON API and the web app."""
