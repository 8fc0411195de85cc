"""Groups films by their credits. `clustering.fit` builds the clusters; answering needs only what is here.

The similarity, the linkage and the choice of a cluster are steps 1 to 3 of `paper`. This package adds what makes
clusters quick to build and fit to browse: size rules, blocks, families, the moving of strays, a tree and names.
"""

from filmkin_core.clustering.clusters import Clusters

__all__ = ["Clusters"]
