"""Reading the items of a film's awards, such as `Won 3 Oscars`, `Nominated for 1 BAFTA Award` and `17 wins`."""

import re

from filmkin_core.text.words import fold

OSCAR, BEST_PICTURE, ANY_AWARD = "Oscar", "Best Picture", "award"
# A pattern over folded words for each prize, in messages and in a library alike.
PRIZES = {
    BEST_PICTURE: "best picture",
    OSCAR: "oscars?|academy awards?",
    "BAFTA": "baftas?(?: awards?)?",
    "Emmy": "emmys?",
    "Golden Globe": "golden globes?",
    "Palme d’Or": "palme? d ?or",
    "Golden Lion": "golden lion",
    "Golden Bear": "golden bear",
    ANY_AWARD: "awards?|prizes?",
}
_IN_ITEMS = PRIZES | {OSCAR: f"{PRIZES[OSCAR]}|{PRIZES[BEST_PICTURE]}", ANY_AWARD: ""}


def tally(item: str, prize: str, won: bool) -> int:
    """How many of the prize an item stands for. A win is a nomination too."""
    folded = fold(item)
    if not re.search(rf"\b(?:{_IN_ITEMS[prize]})\b", folded) or (won and "nomin" in folded):
        return 0
    number = re.search(r"\b\d{1,3}\b", folded)
    return int(number[0]) if number else 1
