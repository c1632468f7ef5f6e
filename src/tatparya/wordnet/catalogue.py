"""The wordnets that can be fetched, and where a copy is looked for."""

import os
from dataclasses import dataclass
from pathlib import Path

from tatparya.lang import ENGLISH, LANGUAGES
from tatparya.models.folder import Card, cache_folder

INDOWORDNET_NAMES = {code: x.name.lower() for code, x in LANGUAGES.items() if x is not ENGLISH}
PRINCETON_PARTS = ("noun", "verb", "adj", "adv")
_INDOWORDNET = "https://www.dropbox.com/s/t29eqq19nt5eygs/iwn_data.tar.gz?dl=1"
_USUAL_PLACES = [
    "~/iwn_data",
    "/usr/share/wordnet",
    "/usr/local/WordNet-3.0",
    "~/nltk_data/corpora/wordnet",
    "~/nltk_data/corpora/wordnet.zip",
    "~/AppData/Roaming/nltk_data/corpora/wordnet.zip",
]
_NLTK_ZIP = "wordnet.zip"  # NLTK leaves it packed, with its files under wordnet/


@dataclass(frozen=True)
class Resource:
    language: str
    url: str
    card: Card

    @property
    def name(self) -> str:
        return f"wordnet-{self.language}"

    @property
    def folder(self) -> Path:
        """Where a fetched copy is kept."""
        return cache_folder() / self.name

    @property
    def compiled(self) -> Path:
        return cache_folder() / "compiled" / self.name

    def locate(self, folder: Path) -> Path | None:
        """The folder, or NLTK's zip, that holds this wordnet: `folder` or at most two levels in."""
        for depth in range(3):
            for marker in sorted(folder.glob("*/" * depth + self._patterns[0])):
                return marker.parents[self._patterns[0].count("/")]
        if self.language in INDOWORDNET_NAMES:
            return None
        places = [folder, folder / _NLTK_ZIP, folder / "corpora" / _NLTK_ZIP]
        return next((path for path in places if path.name == _NLTK_ZIP and path.is_file()), None)

    def find(self) -> Path | None:
        """The fetched copy, else one in `TATPARYA_WORDNETS` or, if that is unset, a usual place."""
        listed = os.environ.get("TATPARYA_WORDNETS")
        places = _USUAL_PLACES if listed is None else filter(None, listed.split(os.pathsep))
        folders = [self.folder, *(Path(place).expanduser() for place in places)]
        return next(filter(None, map(self.locate, folders)), None)

    def stamp(self, folder: Path) -> int:
        """A number that changes when the copy in `folder` is replaced."""
        return (folder if folder.is_file() else folder / self._patterns[0]).stat().st_mtime_ns

    def files(self, folder: Path) -> list[Path]:
        if folder.is_file():
            return [folder]
        return sorted(p for pattern in self._patterns for p in folder.glob(pattern) if p.is_file())

    @property
    def _patterns(self) -> list[str]:
        """The files that are read. The first marks a folder as this wordnet."""
        if self.language in INDOWORDNET_NAMES:
            return [f"synsets/all.{INDOWORDNET_NAMES[self.language]}", "synset_relations/*"]
        kinds = ("data.{}", "index.{}", "{}.exc")
        return [kind.format(part) for kind in kinds for part in PRINCETON_PARTS] + ["cntlist.rev"]


RESOURCES = {
    resource.language: resource
    for resource in [
        Resource(
            "hi",
            _INDOWORDNET,
            Card(
                "Hindi WordNet; replaces the Hindi starter lexicon",
                ["Hindi WordNet (Bhattacharyya and others, CFILT, IIT Bombay)"],
                "research only: GPL-3.0 and GNU FDL, marked 'not for commercial use'",
            ),
        ),
        *(
            Resource(
                code,
                _INDOWORDNET,
                Card(
                    f"IndoWordNet's {name.title()} wordnet; gives that language's word senses",
                    ["IndoWordNet (Bhattacharyya, 2010; CFILT, IIT Bombay)"],
                    "research only: CC BY-NC-SA 4.0",
                ),
            )
            for code, name in INDOWORDNET_NAMES.items()
            if code != "hi"
        ),
        Resource(
            "en",
            "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz",
            Card(
                "Princeton WordNet 3.0; English word senses need it",
                ["WordNet 3.0 (Miller, Fellbaum and others, Princeton University)"],
                "WordNet 3.0 licence: any use, with Princeton's notice kept",
            ),
        ),
    ]
}
