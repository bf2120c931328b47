"""usage: machine_code.py SOURCE COMPILER [FLAGS...]

Compiles SOURCE at -O2 and compares each `typed_x` with `direct_x`, up to its first return. A typed
call has no indirect branch and loads no table. With clang its instructions are the same; with g++
there are at most four more. A built-in row may have four more with either, because it keeps its
placement for the message of an error.
"""

import re
import subprocess
import sys

source, *compiler = sys.argv[1:]
assembly = subprocess.run([*compiler, "-O2", "-S", "-o", "-", source], check=True, stdout=subprocess.PIPE, text=True).stdout
is_clang = "clang version" in assembly


def instructions(name):
    body = re.search(rf"^_Z\d+{name}\w*:.*?\.cfi_endproc", assembly, re.M | re.S)[0]
    lines = [" ".join(line.split()) for line in re.findall(r"^\t([a-z][^#\n]*)", body, re.M)]
    returns = [i for i, line in enumerate(lines) if line.startswith("ret")]
    return lines[: returns[0] + 1] if returns else lines


names = sorted(set(re.findall(r"^_Z\d+typed_([a-z]+)", assembly, re.M)))
failed = not names
for name in names:
    typed, direct = instructions(f"typed_{name}"), instructions(f"direct_{name}")
    indirect = any(re.match(r"(call|jmp)\w* \*|blr |br ", line) or "(%rip)" in line for line in typed)
    close = typed == direct if is_clang and name != "builtin" else len(typed) <= len(direct) + 4
    print(f"{name}: {len(typed)} instructions typed, {len(direct)} direct")
    same_calls = [line for line in typed if "_Z" in line] == [line for line in direct if "_Z" in line]
    if indirect or not close or not same_calls:
        print("FAILED", *typed, "-- direct:", *direct, sep="\n")
        failed = True
sys.exit(failed)
