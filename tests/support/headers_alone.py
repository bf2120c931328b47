"""usage: headers_alone.py JOBS G++ FLAGS...

Compiles each header alone. Most of that time would go to reading the same few headers again, so
those are precompiled. A header is given one only if it includes it anyway, so no missing include is
hidden.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from reference import INCLUDE, gathered  # noqa: E402

# Widely included, and the largest first.
COMMON = [
    "ops/builtin.hpp",
    "dynamic/boxed_kernel.hpp",
    "protocol/mask_source.hpp",
    "values/replicated.hpp",
    "support/error.hpp",
    "support/detail/text.hpp",
]
jobs, *compiler = sys.argv[1:]


def compiles(*arguments):
    return subprocess.run([*compiler, f"-I{INCLUDE.parent}", "-Winvalid-pch", *arguments]).returncode == 0


def precompiles(header):
    wrappers[header].write_text(f"#include <kerntab/{header}>\n")
    return compiles("-xc++-header", wrappers[header], "-o", f"{wrappers[header]}.gch")


def compiles_alone(header):
    included = gathered(header, set())
    start = next((["-include", wrappers[one]] for one in COMMON if one in included), [])
    return compiles(*start, "-include", f"kerntab/{header}", "-fsyntax-only", "-xc++", "/dev/null")


headers = [path.relative_to(INCLUDE).as_posix() for path in sorted(INCLUDE.rglob("*.hpp"))]
with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(int(jobs)) as pool:
    wrappers = {header: Path(folder) / f"{number}.hpp" for number, header in enumerate(COMMON)}
    for check, names in (precompiles, COMMON), (compiles_alone, headers):
        if failed := [name for name, passed in zip(names, pool.map(check, names)) if not passed]:
            sys.exit(f"these do not compile alone: {' '.join(failed)}")
