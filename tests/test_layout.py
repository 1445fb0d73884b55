"""The shape of the source, as far as import-linter does not hold it."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

from mastermind_hw.registry import BACKENDS

ROOT = Path(__file__).parents[1]
FILES = [path for package in ("mastermind_hw", "firmware_bridge") for path in (ROOT / package).rglob("*.py")]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in FILES
}
CLASSES = [
    node
    for tree in TREES.values()
    for node in tree.body
    if isinstance(node, ast.ClassDef) and node.name[0] != "_"
]


def test_no_import_goes_in_a_circle_not_even_a_late_one_or_one_for_types():
    def imported(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                yield from (
                    whole if (whole := f"{node.module}.{name.name}") in TREES else node.module
                    for name in node.names
                )

    order = TopologicalSorter({module: set(imported(tree)) for module, tree in TREES.items()}).static_order()
    assert set(order) >= TREES.keys()


def test_every_public_class_says_what_it_is():
    assert not [node.name for node in CLASSES if not ast.get_docstring(node)]


def test_no_backends_name_is_compared():
    compared = [
        f"{module}:{node.lineno}"
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in BACKENDS for part in ast.walk(node))
    ]
    assert not compared


def test_the_tests_folders_mirror_the_sources():
    of_their_own = {"benchmarks", "docs", "firmware_bridge", "released", "soak"}
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").glob("*/**/test_*.py")}
    assert not [
        f for f in folders if f.parts[0] not in of_their_own and not (ROOT / "mastermind_hw" / f).is_dir()
    ]
