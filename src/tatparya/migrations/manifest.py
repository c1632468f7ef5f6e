"""Earlier formats of a model folder's `model.json`.

Format 2 added the linear parts of taggers and aspect models, which an earlier release would pass
over. The weights of format 1 are read as they are.
"""

from typing import Any


def upgraded(manifest: dict[str, Any]) -> dict[str, Any]:
    """The manifest as the present format has it."""
    if manifest["format"] == 1:
        # Release 0.1.0 stored no checksums, and its classifiers label unreadable text too.
        manifest = {"crc32": {}} | manifest
        if manifest["kind"] == "classifier":
            manifest["settings"] = {"wary": False} | manifest["settings"]
    return manifest
