"""Reading an XML file whose root holds a row in each child, and a cell in each child of those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import MAX_HISTORY, SourceTable

MAX_XML = 64 * 2**20  # characters
_MAX_TAGS = 30 * MAX_HISTORY
_MAX_COLUMNS = 50
_START = re.compile(r"\s*<[?!a-zA-Z]")


def is_xml(file: File) -> bool:
    return bool(_START.match(file.head)) or file.path.suffix.lower() == ".xml"


@dataclass(frozen=True)
class XmlTable(SourceTable):
    """A row's line is its number among the rows."""

    cells: list[dict[str, str]] = field(default_factory=list)

    @classmethod
    def from_xml(cls, file: File, context: ImportContext) -> "XmlTable":
        from defusedxml import DefusedXmlException, ElementTree

        with file.text(context.progress) as stream:
            text = stream.read(MAX_XML + 1)
        if len(text) > MAX_XML or text.count("<") > _MAX_TAGS:
            raise FilmkinError(f"{file.name} is past the limit of {MAX_XML >> 20} MB or {_MAX_TAGS:,} tags for XML.")
        try:
            root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
        except DefusedXmlException:
            raise FilmkinError(f"{file.name} has a DOCTYPE, which no export has, so it is not read.") from None
        except ElementTree.ParseError as error:
            raise FilmkinError(f"{file.name} is cut off or is not valid XML at line {error.position[0]}.") from None
        cells = [{cell.tag: "".join(cell.itertext()) for cell in row} for row in root]
        header = list(dict.fromkeys(tag for row in cells for tag in row))[:_MAX_COLUMNS]
        return cls(file, context, header, header_line=0, separator="", cells=cells)

    def _records(self) -> Iterator[tuple[list[int], list[list[str]]]]:
        for number, row in enumerate(self.cells, 1):
            if row:
                yield [number], [[row.get(tag, "") for tag in self.header]]
