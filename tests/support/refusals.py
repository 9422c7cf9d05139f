"""Expecting a refusal by its words."""

import re
from contextlib import contextmanager

import pytest

from arboretum_server.notation.refusals import worded


@contextmanager
def refusing(kind, match):
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(match, worded(caught.value)), worded(caught.value)
