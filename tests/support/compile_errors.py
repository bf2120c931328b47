"""usage: compile_errors.py SOURCE COMPILER [FLAGS...]

A case in SOURCE is a conditional with a comment: `#ifdef NAME  // [N lines: ]pattern`. With NAME
defined the file must not compile, its first error line must match, and the output must fit N lines.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

source, *compiler = sys.argv[1:]
cases = re.findall(r"^#(?:ifdef |(?:el)?if defined\()(\w+)\)? +// (?:(\d+) lines: )?(.+)$", Path(source).read_text(), re.M)
failed = 0
for name, limit, pattern in cases:
    run = subprocess.run(
        [*compiler, "-fsyntax-only", f"-D{name}", source], capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
    )
    lines = run.stderr.splitlines()
    first = next((line for line in lines if " error: " in line), "")
    good = run.returncode != 0 and re.search(pattern, first) and (not limit or len(lines) <= int(limit))
    print(f"{name}: {len(lines)} lines" if good else f"{name} FAILED: wanted {pattern}, got\n{run.stderr}")
    failed += not good
sys.exit(failed != 0 or not cases)
