"""The small words of English, in folded form, and the two ways in which word lists are written down."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(text: str) -> list[list[list[str]]]:
    """Rows, of cells split by |, of items split by commas. An indented line goes on with the one before."""
    rows = text.strip().replace("\n   ", "").splitlines()
    return [[cell.strip().split(", ") if cell.strip() else [] for cell in row.split("|")] for row in rows]


NEGATIONS = word_set("not no never isnt wasnt arent werent doesnt didnt dont wont without nor")
# These also turn a verdict round. Search goes by the narrow list, as "can't stop laughing" does describe a film.
WIDE_NEGATIONS = NEGATIONS | word_set("cant couldnt hardly barely nothing")
# Words that tell nothing of a film or of a writer.
GRAMMAR = word_set(
    """a an the and or but of in on at to for from by with as into about is are was were be been am it its this
    that these those there i my me we us our you your he she his her him they them their who which what when do does
    did has have had will would can so than then if s t movie film"""
)
