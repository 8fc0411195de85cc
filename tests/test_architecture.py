"""The arrows of docs/architecture.md, and the promise that every command is in the manual."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from filmkin_core.chat.commands import COMMANDS
from filmkin_tui.cli import filmkin

ROOT = Path(__file__).parent.parent
CORE = ROOT / "core" / "filmkin_core"
MAY_USE = {
    "text": set(),
    "store": set(),
    "clustering": set(),
    "sources": {"store"},
    "recommend": {"clustering"},
    "search": {"clustering"},
    "evaluation": {"store", "sources", "clustering", "recommend"},
    "chat": {"store", "sources", "clustering", "recommend", "search"},
}


def imports(folder):
    names = set()
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


@pytest.mark.parametrize("package", MAY_USE)
def test_a_package_uses_only_those_below_it(package):
    used = {name.split(".")[1] for name in imports(CORE / package) if name.startswith("filmkin_core.")}
    assert used & MAY_USE.keys() <= MAY_USE[package] | {package, "text"}


def test_the_core_knows_no_interface():
    assert not {name.split(".")[0] for name in imports(CORE)} & {"textual", "rich", "click", "filmkin_tui"}


def test_only_the_store_speaks_sql():
    sources = [path for folder in (CORE, ROOT / "tui") for path in folder.rglob("*.py") if "store" not in path.parts]
    sql = re.compile(r"\b(SELECT .* FROM|INSERT INTO|DELETE FROM|import sqlite)")
    assert [path.name for path in sources if sql.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import filmkin_tui.cli, filmkin_tui.app", {"numpy", "pandas", "sqlite_utils"}),
        ("from filmkin_tui.cli import run; run(['ask', 'funny like alien', '--json'])", {"pandas", "textual"}),
    ],
)
def test_starting_loads_nothing_heavy_that_it_does_not_need(code, heavy, starter_path):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not heavy & set(loaded.splitlines()[-1].split())


def test_every_command_is_in_the_manual():
    chat, command_line = ((ROOT / "docs" / name).read_text("utf-8") for name in ("chat.md", "command-line.md"))
    assert [name for name in COMMANDS if not re.search(rf"`/{name}[ `]", chat)] == []
    assert [name for name in filmkin.commands if f"`filmkin {name}" not in command_line] == []
    options = {option for command in filmkin.commands.values() for each in command.params for option in each.opts}
    assert [option for option in options if option.startswith("--") and option not in command_line] == []
