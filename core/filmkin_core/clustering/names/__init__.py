"""Names each node of the tree by what sets its films apart: "Hayao Miyazaki · Japanese animated fantasy".

This is differential cluster labelling: a trait is telling if it is common in the node and rare in the library.
"""

from filmkin_core.clustering.names.choosing import name_nodes

__all__ = ["name_nodes"]
