"""The fuzzers' samples, and every input with which one has made a parser fail."""

import pytest

from tests.fuzz.targets import TARGETS, samples_of


@pytest.mark.parametrize("name", TARGETS)
def test_the_samples_pass(name):
    for sample in samples_of(name):
        TARGETS[name].check(sample)
