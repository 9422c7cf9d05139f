"""`make bench`. Speeds are ratios within one run. It exits with 1 if a target is missed."""

import sys
from itertools import chain

from tests.benchmarks import export, storage

missed = 0
for what, figure, target, detail in chain(storage.measure(), export.measure()):
    verdict = "met" if figure <= target else "MISSED"
    missed += figure > target
    print(f"{what}: {figure:.2f} (at most {target}: {verdict})\n    {detail}")
sys.exit(1 if missed else 0)
