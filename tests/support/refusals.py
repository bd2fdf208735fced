import re
from contextlib import contextmanager

import pytest

from games.errors import Refusal
from games.sentences import word


@contextmanager
def raises_saying(kind, pattern):
    """Like `pytest.raises` with `match`, but a refusal is matched by the sentence that is sent."""
    with pytest.raises(kind) as caught:
        yield caught
    error = caught.value
    assert re.search(pattern, word(error) if isinstance(error, Refusal) else str(error))
