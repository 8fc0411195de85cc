"""Numbers as words, in folded form."""


def _counting(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
NUMBERS = _counting("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")
ROMAN = _counting("i ii iii iv v vi vii viii ix x xi xii xiii")
DIGITS = {word: str(number) for word, number in (NUMBERS | ROMAN).items()}  # "two" and "ii" give "2"
