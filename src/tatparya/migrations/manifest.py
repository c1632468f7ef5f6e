"""Earlier settings in a model folder's `model.json`.

Format 2 added the linear part of a tagger, which an earlier release would pass over.
"""

from tatparya.models.folder import Model


def upgraded(model: Model) -> Model:
    """The model, with the settings that the present format has."""
    if model.format == 1 and model.kind == "classifier":
        # Those of release 0.1.0 label unreadable text too.
        model.settings.setdefault("wary", False)
    return model
