"""Keeping text from running as a formula in a spreadsheet, in a way that can be undone."""

import re

_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r])")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
