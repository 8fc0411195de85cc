"""Keeping text from running as a formula in a spreadsheet, in a way that can be undone."""

import html
import re

_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r])")
_CELL_START = re.compile(r"(?<![^,;\t\n])[-=+@＝＋－＠\s]+")  # wherever a spreadsheet might split the text
_CALL = re.compile(r"[-=+@＝＋－＠].*?(\w\(|\|)", re.S)  # of a function, or of another program
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "-=+@＝＋－＠\t\r"}


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def has_call(text: str) -> bool:
    """Whether a formula in it could do more than arithmetic."""
    return bool(_CALL.search(text))


def as_html(text: str) -> str:
    """Shows as the same text, and holds no quote or backslash and nothing that could start a formula."""
    escaped = html.escape(text, quote=False).replace('"', "&quot;").replace("\\", "&#92;")
    escaped = re.sub("^'", "&#39;", escaped)  # or it could pass for a guard
    return _CELL_START.sub(lambda signs: signs[0].translate(_ENTITIES), escaped)


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
