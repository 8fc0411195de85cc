"""The sizes that keep a cluster fit to browse."""

import math
from typing import NamedTuple

SMALLEST = 5  # films in a cluster
LARGEST = 80

# Branches are cut at √(films / _CUT_DIVISOR), within these bounds.
_CUT_DIVISOR = 3
_LOWEST_CUT = 12
_HIGHEST_CUT = 45


class SizeRules(NamedTuple):
    cut: int  # each branch of the dendrogram is cut where it first holds no more items than this
    smallest: int  # a smaller piece joins another
    largest: int  # no joining makes a larger group


def size_rules(films: int) -> SizeRules:
    """For a library of so many films. A small one gets finer clusters."""
    cut = min(max(math.isqrt(films // _CUT_DIVISOR), _LOWEST_CUT), _HIGHEST_CUT)
    return SizeRules(cut, SMALLEST, LARGEST)
