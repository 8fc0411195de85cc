from contextlib import ExitStack

from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.parsing.files import files_in
from filmkin_core.sources.parsing.tables import SourceTable


def test_a_layout_reads_its_own_columns_in_place_of_the_usual_ones(tmp_path):
    (tmp_path / "site.csv").write_text("label,year,rating,verdict,comment\nHeat,1995,3,9,by the site\n")
    columns = {"title": ("label",), "rating": ("verdict",), "review": ()}
    layout = SheetLayout("a site", ("label", "verdict"), scale=10, columns=columns)
    table = SourceTable.of(files_in(tmp_path, ExitStack())[0], ImportContext())
    assert layout.recognises(table)
    [(source, record)] = layout.read(table).items
    assert (source.film.label, record.rating, record.entries) == ("Heat (1995)", 4.5, ())
