"""Reading a workbook. Each sheet becomes a CSV file in memory, so that every reader of tables reads workbooks too."""

import csv
import io
import zipfile
from collections.abc import Iterator
from functools import partial

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.parsing.files import File, explained
from filmkin_core.text.words import printable

MAX_WORKBOOK = 256 * 2**20  # bytes, unpacked
MAX_CELLS = 5_000_000  # in all its sheets, from A1 to the last one in use


def sheets_in(file: File) -> list[File]:
    """Those that hold anything. Each is named after the workbook and itself, as either may say what it lists."""
    from python_calamine import CalamineError, PasswordError

    try:
        sheets = dict(_read(file))
    except PasswordError:
        raise FilmkinError(f"{file.name} is locked with a password; save a copy without one.") from None
    except CalamineError as error:
        if "limit" in str(error):
            raise _too_many_cells(file) from None
        raise FilmkinError(f"{file.name} is damaged, or is not an .xlsx, .xls or .ods workbook.") from None
    if not sheets:
        raise FilmkinError(f"{file.name} is empty.")
    return [
        File(
            path=file.path / f"{file.stem} {name.replace('/', ' ')}.csv",
            name=f"{file.name}/{printable(name)}" if len(sheets) > 1 else file.name,
            size=len(content),
            packed_size=len(content),
            open_bytes=partial(io.BytesIO, content),
            chosen=file.chosen and len(sheets) == 1,
        )
        for name, content in sheets.items()
    ]


def _read(file: File) -> Iterator[tuple[str, bytes]]:
    from python_calamine import CalamineWorkbook

    with explained(file.name), file.open_bytes() as stream:
        packed = io.BytesIO(stream.read(MAX_WORKBOOK))
        members = zipfile.ZipFile(packed).infolist() if zipfile.is_zipfile(packed) else []
    if max(file.size, sum(member.file_size for member in members)) > MAX_WORKBOOK:
        raise FilmkinError(f"{file.name} is past the limit of {MAX_WORKBOOK >> 20} MB for a workbook; save it as CSV.")
    packed.seek(0)
    workbook, cells = CalamineWorkbook.from_filelike(packed), 0
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        last_row, last_column = sheet.end
        if (cells := cells + (last_row + 1) * (last_column + 1)) > MAX_CELLS:
            raise _too_many_cells(file)
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in sheet.to_python(skip_empty_area=False))
        yield name, text.getvalue().encode()


def _cell(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _too_many_cells(file: File) -> FilmkinError:
    return FilmkinError(f"{file.name} is past the limit of {MAX_CELLS:,} cells for a workbook; save it as CSV.")
