"""Every task's speed through every interface, each beside its peer in the same run.

Each part's `measure` takes a `scale`, by which a quick check shrinks its inputs.
"""
