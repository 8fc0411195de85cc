"""The layers of docs/architecture.md, and the promise that every command is in the manual."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from filmkin_core.chat.command_table import COMMANDS
from filmkin_tui.cli import filmkin

ROOT = Path(__file__).parent.parent
CORE = ROOT / "core" / "filmkin_core"
MODULES = {
    ".".join(path.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("core", "tui")
    for path in (ROOT / folder).rglob("*.py")
}
MOST_FILES = 16  # in a folder, with its __init__.py
SLOW_TO_LOAD = "pandas", "sqlite_utils", "httpx2", "scipy.optimize"

# Anything may use these, and they use nothing else.
BASE = {"text", "numerics", "errors", "progress", "file_system"}
BASE |= {"catalogue", "library", "records", "request", "language_model"}
RECOMMENDING = {"paper", "clustering", "prediction", "ranking", "recommender"}
MAY_USE = {
    **{name: set() for name in BASE},
    "paper": set(),
    "store": set(),
    "sources": {"store"},
    "clustering": {"paper"},
    "prediction": {"paper", "clustering"},
    "ranking": {"prediction"},
    "recommender": RECOMMENDING,
    "retrieval": set(),
    "relevance": {"retrieval", "prediction", "ranking"},
    "query": {"retrieval"},
    "model": {"store", "query", "retrieval", "relevance", *RECOMMENDING},
    "engine": {"store", "sources", "retrieval", "model"},
    "jobs": {"sources", "engine"},
    "replies": {"jobs"},
    "evaluation": {"store", "sources", "model", *RECOMMENDING},
    "chat": {"query", "store", "sources", "recommender", "retrieval", "model", "engine", "jobs", "replies"},
}


@cache
def nodes(module):
    return list(ast.walk(ast.parse(MODULES[module].read_text("utf-8"))))


def imports(module):
    """Those inside functions and those for types alone count too."""
    names = set()
    for node in nodes(module):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            submodules = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in MODULES else node.module for name in submodules}
    return names


def part(module):
    """The package or loose module of the core that a module is in, if any."""
    return module.split(".")[1] if module.startswith("filmkin_core.") else None


def test_every_part_of_the_core_has_a_layer():
    assert set(map(part, MODULES)) - {None} == MAY_USE.keys()


@pytest.mark.parametrize("name", sorted(MAY_USE))
def test_a_part_uses_only_those_below_it(name):
    used = {part(each) for module in MODULES if part(module) == name for each in imports(module)}
    assert used - {None} <= MAY_USE[name] | BASE | {name}


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imports(module) & MODULES.keys() for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_two_classes_share_a_name():
    names = Counter(node.name for module in MODULES for node in nodes(module) if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_no_folder_is_a_heap():
    sizes = Counter(path.parent for path in MODULES.values())
    assert [folder.name for folder, size in sizes.items() if size > MOST_FILES] == []


def test_the_core_knows_no_interface():
    used = {name.split(".")[0] for module in MODULES if part(module) for name in imports(module)}
    assert not used & {"textual", "rich", "click", "filmkin_tui"}


def test_the_manual_names_a_real_function_for_each_of_the_papers_steps():
    steps = re.findall(r"`(step(\d)_\w+)\.(\w+)`", (ROOT / "docs" / "paper.md").read_text("utf-8"))
    assert {int(number) for _, number, _ in steps} == set(range(1, 9))
    assert all(callable(getattr(import_module(f"filmkin_core.paper.{module}"), name)) for module, _, name in steps)


def test_only_the_store_speaks_sql():
    sources = [path for folder in (CORE, ROOT / "tui") for path in folder.rglob("*.py") if "store" not in path.parts]
    sql = re.compile(r"\b(SELECT .* FROM|INSERT INTO|DELETE FROM|import sqlite)")
    assert [path.name for path in sources if sql.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import filmkin_tui.cli, filmkin_tui.app", {"numpy", *SLOW_TO_LOAD}),
        ("from filmkin_tui.cli import run; run(['ask', 'funny like alien', '--json'])", {"textual", *SLOW_TO_LOAD}),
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
