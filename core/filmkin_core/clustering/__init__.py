"""Groups films into clusters to browse. `clustering.fit` builds them; answering needs only what is here.

The linkage is step 2 of `paper`. This package adds a richer similarity, size rules, blocks, a tree and names.
"""

from filmkin_core.clustering.clusters import Clusters

__all__ = ["Clusters"]
