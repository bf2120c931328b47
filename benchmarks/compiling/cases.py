"""The tables whose cost is measured, each beside the code that it would replace."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dispatch import sources as ops
from dispatch.sources import Form
from table import sources as plain

Writer = Callable[[bool], list[str]]  # Gives a whole file, or the same without its rows.


@dataclass(frozen=True)
class Case:
    name: str
    files: dict[str, Writer]  # The first is kerntab's, and the second that of its peer.
    level: str = "-O2"
    calls: int = 0  # In one pass of its `main`, where instructions are counted.
    rows: int = 0  # For a point of the charts.


def _file(write: Callable[..., list[str]], types: int, kernel: str, count: int, form: tuple[Form, ...], whole: bool) -> list[str]:
    return write(types, kernel, count if whole else 0, *form)


def beside_macros(name: str, form: Form = ops.PAIR, kernel: str = "scalars", types: int = 11) -> Case:
    files: dict[str, Writer] = {way.__name__: partial(_file, way, types, kernel, 10, (form,)) for way in (ops.kerntab, ops.macros)}
    return Case(name, files, calls=10 * form.rows(types))


def beside_overloads(name: str, rows: list[plain.Row]) -> Case:
    files: dict[str, Writer] = {"kerntab": lambda whole: plain.kerntab(rows if whole else []), "plain overloads": lambda whole: plain.plain(rows if whole else [])}
    return Case(name, files, "-O0")


def cases(rows_file: Path) -> Iterator[Case]:
    yield beside_macros("Kernels of one instruction")
    yield beside_macros("Kernels with loops", kernel="loops")
    yield beside_macros("No two ops share a list", Form(own_lists=True))
    yield beside_macros("With a hook", Form(hook=True))
    yield beside_macros("Under an overlay", Form(overlay=True))
    yield beside_macros("11 dtypes stored as 5 types", Form(stored_alike=True), "loops")
    yield beside_macros("Six operands of one dtype, out of 40", Form("abcdef", one_dtype=True), types=40)
    yield beside_macros("Three operands of 5 types", Form("abc"), types=5)
    yield beside_macros("A dtype and one of 8 numbers", Form(one_dtype=True, widths=8))
    if rows_file.exists():
        rows = plain.read_rows(rows_file)
        yield beside_overloads(f"{len(rows):,} plain rows, each called", rows)
    kinds = [(place, f"{place}Value{n}") for place in ("Host", "Replicated") for n in range(10)]
    yield beside_overloads("Three indexing ops, 60 plain rows", [plain.Row(op, place, (value,), value, "runtime") for op in ("IndexAxis", "Index", "Slice") for place, value in kinds])
    ways = {"kerntab": ops.kerntab, "macros": ops.macros, "switches": ops.switches, "std::visit": ops.visit, "plain overloads": ops.overloads}
    for types in 4, 11, 22, 35:
        count = 3 * types * types
        yield Case(f"Growth: {count:,} rows", {name: partial(_file, way, types, "scalars", 3, ()) for name, way in ways.items()}, rows=count)
