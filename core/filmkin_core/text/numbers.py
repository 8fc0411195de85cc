"""Numbers, months and weekdays as words, in folded form."""


def _counting(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
NUMBERS = _counting("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")
ROMAN = _counting("i ii iii iv v vi vii viii ix x xi xii xiii")
DIGITS = {word: str(number) for word, number in (NUMBERS | ROMAN).items()}  # "two" and "ii" give "2"


def _with_abbreviations(numbers: dict[str, int], **others: int) -> dict[str, int]:
    return numbers | {word[:3]: number for word, number in numbers.items()} | others


MONTHS = _with_abbreviations(
    _counting("january february march april may june july august september october november december"), sept=9
)
WEEKDAYS = _with_abbreviations(  # Monday is 1, as in date.isoweekday
    _counting("monday tuesday wednesday thursday friday saturday sunday"), tues=2, weds=3, thur=4, thurs=4
)
