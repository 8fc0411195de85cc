"""Groups films by their credits. `clustering.fit` builds the clusters; answering needs only what is here."""

from filmkin_core.clustering.clusters import Clusters
from filmkin_core.clustering.features import CREDITS

__all__ = ["CREDITS", "Clusters"]
