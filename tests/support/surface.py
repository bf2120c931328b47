"""Checks the headers' shape: includes follow the order of the folders, and the API reference
is current.
"""

import re
import sys
from pathlib import Path

root = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(root / "scripts"))
import reference  # noqa: E402

headers = sorted((root / "include/kerntab").rglob("*.hpp"))
FOLDERS = [*reference.SECTIONS]


def level(path):
    """The headers at the top gather the folders, and so come after them all."""
    return FOLDERS.index(path.split("/")[0]) if "/" in path else len(FOLDERS)


def includes_out_of_order():
    for header in headers:
        path = header.relative_to(root / "include/kerntab").as_posix()
        for included in re.findall(r"#include <kerntab/(.*)>", header.read_text()):
            if level(included) > level(path) and path != "python/bind_builtin_types.hpp":  # An umbrella too.
                yield f"{path} includes {included}, which is in a later folder"


declared = reference.declarations()
faults = [
    *includes_out_of_order(),
    *(["docs/api.md is stale; run scripts/reference.py"] * (reference.page(declared) != reference.PAGE.read_text())),
]
sys.exit("\n".join(faults) or None)
