"""usage: snippets.py [--update]

Every C++ and CMake block in the manual follows a line `<!-- path#tag -->`, and is the text between
the two `[tag]` comments of that file; without a tag, it is the whole file. This checks that it
still is, or rewrites it.
"""

import re
import sys
import textwrap
from pathlib import Path

root = Path(__file__).resolve().parents[2]
block = re.compile(r"(?:<!-- ([^\s#]+)(?:#(\S+))? -->\n)?```(\w+)\n.*?```", re.S)


def current(match):
    path, tag, language = match.groups()
    if path is None and language in ("cpp", "cmake"):
        sys.exit(f"this block comes from no file:\n{match[0]}")
    if path is None:
        return match[0]
    text = (root / path).read_text()
    lines = (re.split(rf"(?://|#) \[{tag}\]\n", text)[1] if tag else text).splitlines()
    code = textwrap.dedent("\n".join(line for line in lines if "// clang-format" not in line)).strip()
    return f"{match[0].splitlines()[0]}\n```{language}\n{code}\n```"


stale = []
for page in [root / "README.md", *sorted(root.glob("docs/**/*.md"))]:
    old = page.read_text()
    new = block.sub(current, old)
    if new != old and "--update" in sys.argv:
        page.write_text(new)
    elif new != old:
        stale.append(page.name)
if stale:
    sys.exit(f"stale code in {', '.join(stale)}; run tests/support/snippets.py --update")
