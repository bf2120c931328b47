"""Writes docs/api.md from the declarations in the headers and the comments above them. A listed
name without a comment is an error.
"""

import re
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from clang import cindex

ROOT = Path(__file__).resolve().parents[1]
INCLUDE = ROOT / "include/kerntab"
PAGE = ROOT / "docs/api.md"

# The folders in order. Each has its heading, and the header to include for it unless the entry names another.
SECTIONS = {
    "support": ("Errors", "core.hpp"),
    "table": ("Tables", "core.hpp"),
    "session": ("Sessions", "core.hpp"),
    "wrapper": ("Wrappers", "wrapper.hpp"),
    "dispatch": ("Dispatch on values", "dispatch.hpp"),
    "dynamic": ("Run-time dispatch", "dynamic.hpp"),
    "bind": ("Binding by name", "bind.hpp"),
    "python": ("Python", "python.hpp"),
    "files": ("Files", "kerntab.hpp"),
    "tensor": ("Arrays", "kerntab.hpp"),
    "values": ("Placements and value types", "kerntab.hpp"),
    "kernels": ("Generic kernels", "kerntab.hpp"),
    "protocol": ("Keys and masks", "kerntab.hpp"),
    "math": ("Protocols of secret arithmetic", "math.hpp"),
    "ops": ("Ops", "kerntab.hpp"),
    "program": ("Programs", "program.hpp"),
    "encoding": ("Encoding", "encoding.hpp"),
    "party": ("Parties", "party.hpp"),
    "bindings": ("The library's types in Python", "python/bind_builtin_types.hpp"),
}

# Headers that those leave out, smallest first.
BESIDE = ["cpu.hpp", "bind.hpp", "table/reflection.hpp", "session/symbolic.hpp", "wrapper.hpp", "tensor/npy.hpp", "additive.hpp", "private.hpp", "math.hpp", "net.hpp"]

# What the built-in ops are made of. A user's op may use these too, but no user needs to.
PARTS = re.compile(
    r"table/diagnostics|math/protocol/(adder|checks)|ops/parts|protocol/(aes|ring)|tensor/(along_axis|bit_planes|view_plan)"
    r"|:(Affine|LowBits|WeightedSum|Prefix|Within|last_axis|AtMost|RandomSums|Tally|Unlock|aes_map|AesLinear|AesProduct|PairGaps|MovePairs|HostShapeOp"
    r"|raised|bits_for|bound_of_sum|describe_excess|secret_state|has_all_data|options_of|require_mirror|require_placement|nearest_copy|open_shares"
    r"|truncation_margin|has_room_to_truncate|test_gap|times_checked|as_result|number_in|no_product_for|unknown_backend|empty_product_name|duplicate_product|attribute_has_no_text_form)$"
)

OPENING = """# API reference

This page gives the names that users call, each with its declaration and what it is for. `scripts/reference.py` makes it
from the headers, where the members of each class are described too. Names are in the namespace `kerntab`, and those that
need `math.hpp` are in `kerntab::math`. [Compile errors](tables/errors.md) have a page of their own. What is not listed may change.

Words that appear in rows are CamelCase, as moose spells them, and all other names are snake_case. `KERNTAB_OP(Op,
callable, ...)` declares both an op and its callable.
"""


@dataclass(frozen=True)
class Declaration:
    names: tuple[str, ...]  # A macro may declare several.
    path: str
    first: int  # Lines, counted from 0.
    last: int


def lines_of(path: str) -> list[str]:
    return (INCLUDE / path).read_text().splitlines()


def members(scope: cindex.Cursor, prefix: str) -> Iterator[tuple[str, cindex.Cursor]]:
    kinds = cindex.CursorKind
    for child in scope.get_children():
        if child.kind == kinds.NAMESPACE:
            if prefix + child.spelling in ("kerntab", "kerntab::cpu", "kerntab::math"):
                yield from members(child, f"{prefix}{child.spelling}::")
        elif prefix and child.kind != kinds.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION and child.kind != kinds.USING_DECLARATION:
            is_early = child.kind in (kinds.STRUCT_DECL, kinds.CLASS_DECL) and not child.is_definition()
            is_own = child.semantic_parent.spelling == scope.spelling and not child.spelling.endswith("Rows_kernels")
            if re.fullmatch(r"\w+", child.spelling) and is_own and not is_early:
                yield prefix.removeprefix("kerntab::") + child.spelling, child


def declarations() -> list[Declaration]:
    """Those of the namespaces kerntab and kerntab::math, and the macros, in the order of the headers."""
    headers = sorted(INCLUDE.rglob("*.hpp"))
    cindex.Config.set_library_file("libclang-19.so.1")
    flags = ["-std=c++20", f"-I{INCLUDE.parent}", f"-I{sysconfig.get_path('include')}"]
    source = [("all.cpp", "".join(f'#include "{header}"\n' for header in headers))]
    unit = cindex.Index.create().parse("all.cpp", flags, source, cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    # clang goes on after an error, as when a library is missing, and the page would then lack names.
    if errors := [str(one) for one in unit.diagnostics if one.severity >= cindex.Diagnostic.Error]:
        sys.exit("\n".join(errors))
    found: dict[tuple[str, int], Declaration] = {}
    for name, cursor in members(unit.cursor, ""):
        # libclang gives no start for a function whose only template parameters are `auto`.
        start = cursor.extent.start if cursor.extent.start.file else cursor.location
        path, first = Path(start.file.name).relative_to(INCLUDE).as_posix(), start.line - 1
        earlier = found[path, first].names if (path, first) in found else ()
        found[path, first] = Declaration(tuple(dict.fromkeys([*earlier, name])), path, first, max(first, cursor.extent.end.line - 1))
    for header in headers:
        for number, line in enumerate(header.read_text().splitlines()):
            if macro := re.match(r"#define (KERNTAB_(?!DETAIL)\w+)", line):
                path = header.relative_to(INCLUDE).as_posix()
                found[path, number] = Declaration((macro[1],), path, number, number)
    return [found[key] for key in sorted(found)]


def signature(one: Declaration) -> str:
    """The text up to the body, on one line."""
    text = " ".join(re.sub(r"//.*|\[\[.*?\]\]|\\$", "", line) for line in lines_of(one.path)[one.first : one.last + 8])
    text = re.sub(r"\b(inline|constexpr|__extension__|KERNTAB_DETAIL_PER_LIBRARY) ", "", " ".join(text.split())).replace("( ", "(")
    text = re.sub(r"(?<! )< ", "<", text)
    if called := re.match(r"(?:#define )?(KERNTAB_(?:KERNELS|FAMILY)\((?=\w+Rows)\w+, \w+|KERNTAB_\w+(?:\((?:[^()]|\([^()]*\))*\))?)", text):
        return called[1] + ("" if called[1].count("(") == called[1].count(")") else ", ...)")
    depth = 0
    for end, letter in enumerate(text):
        depth += (letter in "(<" and text[end - 1 : end + 2] != " < ") - (letter in ")>" and text[end - 1] != "-")
        is_definition = letter in "=:" and text[end - 1 : end + 2] == f" {letter} " and not re.search(r"\busing\b", text[:end])
        if depth == 0 and (letter in "{;" or is_definition):
            return re.sub(r" = .{70,}", "", text[:end].strip()) if " using " in f" {text[:end]}" else text[:end].strip()
    return text


def comment(one: Declaration) -> str:
    """The first paragraph above it, or what follows it on its line."""
    lines, above = lines_of(one.path), []
    for line in reversed(lines[: one.first]):
        if line.startswith("///"):
            above.insert(0, line[3:].strip())
        elif not re.match(r"// (clang-format|NOLINT)|\[\[|#if", line):
            break
    paragraph = " ".join("\n".join(above).split("\n\n")[0].split())
    if "" in above and not paragraph.endswith("."):  # Its last sentence leads into an example.
        paragraph = paragraph[: paragraph.rfind(". ") + 1] or paragraph
    return paragraph or lines[one.last].partition("///<")[2].strip()


def entries(all_of_them: list[Declaration]) -> Iterator[tuple[list[Declaration], str]]:
    """Each comment with what it is about: a declaration, and those that follow it with no blank line between."""
    run: list[Declaration] = []
    for one in all_of_them:
        follows = run and run[-1].path == one.path and all(line.strip() for line in lines_of(one.path)[run[-1].last : one.first])
        if run and (comment(one) or not follows):
            yield run, comment(run[0])
            run = []
        run.append(one)
    yield run, comment(run[0])


def gathered(header: str, seen: set[str]) -> set[str]:
    for included in set(re.findall(r"^#include <kerntab/(.*\.hpp)>", (INCLUDE / header).read_text(), re.MULTILINE)) - seen:
        seen.add(included)
        gathered(included, seen)
    return seen


def page(all_of_them: list[Declaration]) -> str:
    all_of_them = [one for one in all_of_them if not PARTS.search(f"{one.path}:{one.names[0]}")]
    listed = [*entries(all_of_them)]
    explained = {name for run, words in listed if words for one in run for name in one.names}
    # An overload or a forward declaration may be silent, and an op's table is described with the op.
    silent = [f"{one.path}:{one.first + 1}: {one.names[0]} has no comment" for one in all_of_them if one.names[0] not in explained and not one.names[0].endswith("Rows")]
    if silent:
        sys.exit("\n".join(silent))
    text = OPENING
    for folder, (title, header) in SECTIONS.items():
        text += f"\n## {title}\n\nInclude `<kerntab/{header}>`.\n\n| Declaration | Purpose |\n|---|---|\n"
        within = gathered(header, set())
        for run, words in listed:
            if words and (run[0].path.rpartition("/")[0] or "session").split("/")[0] == folder and not run[0].names[0].endswith("Rows"):
                if run[0].path not in within:
                    own = next((other for other in BESIDE if run[0].path in gathered(other, {other})), run[0].path)
                    words += f" It is in `<kerntab/{own}>`."
                shown = "<br>".join(f"`{signature(one)}`" for one in run if not one.names[0].endswith(("Rows", "kerntab_name")))
                text += "| " + " | ".join(cell.replace("|", "\\|") for cell in (shown, words)) + " |\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(declarations()))
