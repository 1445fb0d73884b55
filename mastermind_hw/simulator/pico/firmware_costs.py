"""What the firmware's code costs a Pico, operation by operation, however it is spread over lines.

The prices are fitted to the time that each function of release 3b9efef's firmware took on a cycle-counting
emulator, as docs/developing/figures.md says. Change them only by a new measurement.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from pathlib import Path
from types import CodeType

SPEND = "_spend_"  # what metered code calls, with microseconds and the number of objects that it makes


class Work(Enum):
    """A kind of operation."""

    SIMPLE = auto()  # a local, a constant, a jump
    OPERATOR = auto()  # also a subscript, and the next item of a loop
    LOOKUP = auto()  # an attribute or a global; a built-in takes two
    CALL = auto()
    ENTRY = auto()  # into a function that is written in Python
    OBJECT = auto()  # made on the heap
    BYTE = auto()  # through a checksum, base 64 or USB


MICROSECONDS = {
    Work.SIMPLE: 0.5,
    Work.OPERATOR: 1.8,
    Work.LOOKUP: 3.7,
    Work.CALL: 12.5,
    Work.ENTRY: 14.0,
    Work.OBJECT: 26.0,
    Work.BYTE: 1.1,
}
# The share of its time that the collector took, in pauses as long as those of a fuller heap.
COLLECTION_US, OBJECTS_A_COLLECTION = 15_000, 1180
COMPILING_US_A_BYTE = 20.0
JSON_US_A_BYTE = 25.0

_OPERATORS = (ast.BinOp, ast.UnaryOp, ast.AugAssign, ast.Subscript)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Slice, ast.Lambda, ast.Starred)
_MAKERS = {"bytes", "bytearray", "memoryview", "list", "tuple", "set", "dict", "sorted", "enumerate", "zip"}
_MAKERS |= {"map", "iter", "repr", "split", "join", "encode", "decode"}


def price(work: Counter[Work]) -> float:
    return sum(MICROSECONDS[kind] * times for kind, times in work.items())


@cache
def metered(path: Path) -> CodeType:
    """Compiles the file with a call of `SPEND` inserted before each statement and branch."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    tree.body = _Meter().block(tree.body, set())
    return compile(ast.fix_missing_locations(tree), path, "exec")


class _Meter:
    """Rewrites code in place. `names` are the locals in scope."""

    def block(self, body: list[ast.stmt], names: set[str], first: Iterable[Work] = ()) -> list[ast.stmt]:
        work, charged = Counter(first), list[ast.stmt]()
        for statement in body:
            self._statement(statement, names, work)
            charged += [ast.Expr(self._charge(work)), statement]
            work = Counter()
        return charged

    def _statement(self, node: ast.stmt, names: set[str], work: Counter[Work]) -> None:
        work[Work.SIMPLE] += 1
        match node:
            case ast.FunctionDef():
                work[Work.OBJECT] += 1
                node.body = self.block(node.body, names | _bound_in(node), [Work.ENTRY])
            case ast.ClassDef():
                node.body = self.block(node.body, names)
            case ast.If() | ast.While():
                node.test = self._when_reached(node.test, names)
                node.body, node.orelse = self.block(node.body, names), self.block(node.orelse, names)
            case ast.For():
                self._count(node.iter, names, work)
                node.body = self.block(node.body, names, self._next_item(node.target, names))
                node.orelse = self.block(node.orelse, names)
            case ast.With():
                node.body = self.block(node.body, names, [Work.CALL] * 2)
            case ast.Try():
                node.body, node.finalbody = self.block(node.body, names), self.block(node.finalbody, names)
                node.orelse = self.block(node.orelse, names)
                for handler in node.handlers:  # the exception, its arguments and its traceback
                    handler.body = self.block(handler.body, names, [Work.OBJECT, Work.CALL] * 3)
            case ast.AnnAssign():
                for part in filter(None, (node.target, node.value)):
                    self._count(part, names, work)
            case _:
                self._count(node, names, work)

    def _count(self, node: ast.AST, names: set[str], work: Counter[Work]) -> None:
        """Adds the cost of what always runs. Conditional and repeated parts get their own `SPEND` call."""
        work.update(_own_work(node, names))
        always = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.BoolOp):
            always = [node.values[0]]
            node.values[1:] = [self._when_reached(value, names) for value in node.values[1:]]
        elif isinstance(node, ast.IfExp):
            always = [node.test]
            node.body, node.orelse = (self._when_reached(part, names) for part in (node.body, node.orelse))
        elif isinstance(node, ast.Lambda):
            always = []
            node.body = self._when_reached(node.body, names | _bound_in(node), [Work.ENTRY])
        elif isinstance(node, _COMPREHENSIONS):
            always = [node.generators[0].iter]
            self._comprehension(node, names | _bound_in(node))
        elif side_by_side := _short_assignment(node):
            always = side_by_side
        for child in always:
            self._count(child, names, work)

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, names: set[str]
    ) -> None:
        for loop in node.generators:
            each = self._when_reached(ast.Constant(True), names, self._next_item(loop.target, names))
            loop.ifs = [each, *(self._when_reached(test, names) for test in loop.ifs)]
        if isinstance(node, ast.DictComp):
            node.value = self._when_reached(node.value, names, [Work.LOOKUP])
        else:
            node.elt = self._when_reached(node.elt, names, [Work.OPERATOR])

    def _next_item(self, target: ast.expr, names: set[str]) -> list[Work]:
        work = Counter([Work.OPERATOR])
        self._count(target, names, work)
        return list(work.elements())

    def _when_reached(self, node: ast.expr, names: set[str], first: Iterable[Work] = ()) -> ast.expr:
        work = Counter(first)
        self._count(node, names, work)
        return ast.BoolOp(ast.Or(), [self._charge(work), node])

    def _charge(self, work: Counter[Work]) -> ast.expr:
        amounts: list[ast.expr] = [ast.Constant(price(work)), ast.Constant(work[Work.OBJECT])]
        return ast.Call(ast.Name(SPEND, ast.Load()), amounts, [])


def _own_work(node: ast.AST, names: set[str]) -> list[Work]:
    match node:
        case ast.Name(id=name) if name not in names:
            return [Work.LOOKUP] * (2 if hasattr(builtins, name) else 1)
        case ast.Attribute():
            return [Work.LOOKUP]
        case ast.Compare():
            return [Work.OPERATOR] * len(node.ops)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            makes = name in _MAKERS or name.lstrip("_")[:1].isupper()
            return [Work.CALL, Work.OBJECT] if makes else [Work.CALL]
        case ast.Call():
            return [Work.CALL]
        case ast.Tuple(ctx=ast.Store()):
            return [Work.OPERATOR]
        case _ if isinstance(node, _OPERATORS):
            return [Work.OPERATOR]
        case _ if isinstance(node, _COMPREHENSIONS):
            return [Work.OBJECT, Work.OBJECT, Work.CALL, Work.ENTRY]
        case _ if isinstance(node, _DISPLAYS):
            return [Work.OBJECT]
    return [Work.SIMPLE] if isinstance(node, ast.expr) else []


def _short_assignment(node: ast.AST) -> list[ast.AST]:
    """The parts of `a, b = c, d`. MicroPython makes no tuple for up to three."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)) if len(values) <= 3:
            return [*targets, *values]
    return []


def _bound_in(scope: ast.AST) -> set[str]:
    nodes = list(ast.walk(scope))
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.name for node in nodes if isinstance(node, ast.ExceptHandler) and node.name}
    return names | {node.arg for node in nodes if isinstance(node, ast.arg)}
