"""`make bench`. Speeds are ratios within one run. It exits with 1 if a target is missed."""

import sys

from tests.benchmarks import storage

missed = 0
for what, figure, target, detail in storage.measure():
    verdict = "met" if figure <= target else "MISSED"
    missed += figure > target
    print(f"{what}: {figure:.2f} (at most {target}: {verdict})\n    {detail}")
sys.exit(1 if missed else 0)
