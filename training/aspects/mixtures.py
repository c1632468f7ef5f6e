"""What each network learns from: groups of examples, and how often an epoch sees each."""

from tatparya.tasks.aspects.model import ENCODED_FORMS
from tatparya.tasks.aspects.result import Example
from tatparya.text.iso import to_iso
from training.aspects import everyday, public
from training.aspects.public import KANNADA, LAPTOPS, RESTAURANTS, sample
from training.data import Data
from training.romanise import Romaniser

Mixture = list[tuple[list[Example], float]]


def plain(data: Data, choosing: bool = False) -> Mixture:
    shares = {RESTAURANTS: 1.3, LAPTOPS: 1.3, KANNADA: 1.3, "mams": 0.5}
    shares |= {"mabsa-en": 0.3, "mabsa-hi": 0.3}
    sets = {name: public.training(data, name, choosing) for name in shares}
    typed = Romaniser(data).text
    scholarly = sets[KANNADA] + everyday.composed(1500, ("kn", "kn", "hi"))
    return [
        *((sets[name], share) for name, share in shares.items()),
        ([everyday.rewritten(e, typed) for e in 2 * sets[KANNADA]], 0.3),
        ([everyday.rewritten(e, typed) for e in sample(sets["mabsa-hi"], 2500)], 0.2),
        ([everyday.rewritten(e, to_iso) for e in scholarly], 0.2),
        (everyday.from_comments(), 0.5),
        (everyday.composed(10_000), 0.15),
        (everyday.labelled(), 1.5),
    ]


def contextual(data: Data, choosing: bool = False) -> Mixture:
    """Fewer texts, since each must be encoded."""
    hindi = [public.example(row, True) for row in data.train("aspects/mabsa-hi") if row["aspects"]]
    kept = {example.text for example in public.training(data, "mabsa-hi")}
    return [
        *((public.training(data, name, choosing), 1) for name in (RESTAURANTS, LAPTOPS, KANNADA)),
        (sample(public.training(data, "mams", choosing), 2000), 0.8),
        ([example for example in sample(hindi, 1500) if example.text in kept], 0.6),
        (sample(everyday.from_comments(ENCODED_FORMS), 600), 1),
        (everyday.composed(450, ENCODED_FORMS), 0.7),
        (everyday.labelled(ENCODED_FORMS), 1.5),
    ]
