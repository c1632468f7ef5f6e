import json

import numpy as np
import pytest

from tatparya.models import reader
from tatparya.text.tokens import Batch


def test_a_copy_of_the_shipped_reader_is_the_shipped_reader():
    settings, arrays = reader.pack(reader.shipped())
    copies = {name: array.copy() for name, array in arrays.items()}
    assert reader.unpack(json.loads(json.dumps(settings)), copies) is reader.shipped()


@pytest.mark.parametrize("changed", ["reader.ngrams", "static.scales"])
def test_any_other_copy_reads_with_its_own_weights(changed):
    settings, arrays = reader.pack(reader.shipped())
    own = reader.unpack(settings, arrays | {changed: np.zeros_like(arrays[changed])})
    batch = Batch(["khana bahut accha tha"])
    assert not np.allclose(own.logits(batch), reader.shipped().logits(batch))
    assert not reader.pack(own)[1][changed].any()
