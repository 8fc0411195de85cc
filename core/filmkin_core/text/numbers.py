"""Numbers as words, in folded form."""


def numbered(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
NUMBERS = numbered("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")
ROMAN = numbered("i ii iii iv v vi vii viii ix x xi xii xiii")
DIGITS = {word: str(number) for word, number in (NUMBERS | ROMAN).items()}  # "two" and "ii" give "2"


def cardinal(text: str, **others: int) -> int:
    """A number in figures or as a word. `others` are further words, such as a=1."""
    return (NUMBERS | others).get(text.casefold()) or int(text)
