"""usage: snippets.py [--update]

Every C++ block in the manual follows a line `<!-- path#tag -->`, and is the text between the two
`// [tag]` lines of that file. This checks that it still is, or rewrites it.
"""

import re
import sys
import textwrap
from pathlib import Path

root = Path(__file__).resolve().parents[2]
block = re.compile(r"(?:<!-- (\S+)#(\S+) -->\n)?```cpp\n.*?```", re.S)


def current(match):
    path, tag = match.groups()
    if path is None:
        sys.exit(f"this block comes from no file:\n{match[0]}")
    lines = (root / path).read_text().split(f"// [{tag}]\n")[1].splitlines()
    code = textwrap.dedent("\n".join(line for line in lines if "// clang-format" not in line)).strip()
    return f"<!-- {path}#{tag} -->\n```cpp\n{code}\n```"


stale = []
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    old = page.read_text()
    new = block.sub(current, old)
    if new != old and "--update" in sys.argv:
        page.write_text(new)
    elif new != old:
        stale.append(page.name)
if stale:
    sys.exit(f"stale code in {', '.join(stale)}; run tests/support/snippets.py --update")
