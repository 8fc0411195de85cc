"""The small words of English, in folded form, and the two ways in which word lists are written down."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(text: str) -> list[list[list[str]]]:
    """Rows, of cells split by |, of items split by commas. An indented line goes on with the one before."""
    rows = text.strip().replace("\n   ", "").splitlines()
    return [[cell.strip().split(", ") if cell.strip() else [] for cell in row.split("|")] for row in rows]


# Every negation | the lists below that have it
_NEGATION_TABLE = table("""
no | plain, lacking
not, never, nor, without, isnt, arent, doesnt, wont, wasnt, werent, didnt, dont | plain
nothing, cant, couldnt, hardly, barely | wide
neither, none, scarcely, cannot, aint, hasnt, havent | rare
zero, lack, lacks, lacked, lacking | lacking
""")


def _negations(*lists: str) -> frozenset[str]:
    return frozenset(word for words, having in _NEGATION_TABLE if set(lists) & set(having) for word in words)


# These deny the next word. Search goes by this narrow list, as "can't stop laughing" does describe a film.
NEGATIONS = _negations("plain")
# These turn a review's tone round.
WIDE_NEGATIONS = _negations("plain", "wide")
# These say that a film is without something: "zero suspense".
LACKING = _negations("lacking")
# These turn round a verdict on one aspect of a film.
DENYING = _negations("plain", "wide", "rare", "lacking")
# A pattern for the words that any sentence may open with. Each reader adds those that suit its own.
COURTESY = "hey|ok|okay|so|please|(?:can|could) you"
# Words that tell nothing of a film or of a writer.
GRAMMAR = word_set(
    """a an the and or but of in on at to for from by with as into about is are was were be been am it its this
    that these those there i my me we us our you your he she his her him they them their who which what when do does
    did has have had will would can so than then if s t movie film"""
)
