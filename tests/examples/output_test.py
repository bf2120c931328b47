"""usage: output_test.py FOLDER

Runs each example that the manual quotes, and checks what it prints.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

for example in (Path(__file__).resolve().parents[2] / "examples").rglob("*.?pp"):
    if re.search(r"detail(::|/)|KERNTAB_DETAIL", example.read_text()):
        sys.exit(f"{example} uses more than the public API")

folder = Path(sys.argv[1])

with tempfile.TemporaryDirectory() as scratch:
    expected = {
        ("demo",): ["[[ 3.   2. ]\n [ 4.5 -3.5]\n [-6.   5. ]]", "Slice on HostPlacement(carole)\n" "  Slice on HostPlacement(carole)"],
        ("runtime",): ["[3 2 1]\nstock cpu 1\n3\nvendor 103\n3 4\n"],
        ("plugin_host", folder / "words_plugin.so"): ["three one"],
        ("tracing",): ['receiver = "bob"}: (HostRing64Tensor) -> HostUnit (op_0) @Host(alice)', "[1 2]\n[1 2]\n"],
        ("convert_devices",): ["SPU      by<Reveal>    by<Identity>  -             spu_to_heu", "No hardware enclave is involved.\n[6 5 4]\n"],
        ("generated/shapes",): ["13\n3.14159\n7 rows\n"],
        ("linked/words",): ["hey!!!hey!!! 15\n"],
        ("transpose",): ["[[1.  4. ]\n [2.  5. ]\n [3.  6.5]]\n[3, 2]\n33 rows\n"],
        ("first_family",): ["3\n4.5\n"],
        ("first_slice",): ["[4 2]\n[4 2]\n"],
        ("small_runtime/small_runtime",): ["6\n60\n10\n"],
        ("layers",): ["Divide on Cpu: (int) -> std::tuple<int, int>\nBump on Cpu: (mut<int>, opt<int>) -> int&\n46\n"],
        ("recipes",): ["1 1 6\n3 ops\n"],
        ("protocol",): ["[ 5 14 27]\n"],
        ("secret_scores",): ["0.164516", "[[2. ]\n [0.5]]"],
        ("service",): ["[0 1 1]\n[0 0 1]\n"],
        ("loader",): ["7.5\nScale has no attribute 'factr'; it has factor\nno kernel takes this input\n"],
        ("dispatch/from_switches",): ["32.5 32.5\n0.015625 0.015625\n64.5 64.5\n0.0078125 0.0078125\nno kernel for Attend on Cpu with (View<float>, 200, true)"],
        ("dispatch/promotion",): ["dtype 2: 16777218.0\ndtype 1: 2.0\n"],
        ("dispatch/versions",): ["opset 6: float 1, int32 0\nopset 13: float 1, int32 0\nopset 14: float 1, int32 1\nopset 22: float 0, int32 0\n"],
        ("dispatch/levels",): ["200\nok Scale on baseline: (View<float>) -> void\n", "ok Scale on baseline: (View<std::int32_t>) -> void\n"],
        ("mistakes",): [],
        ("first_table",): ["b\n"],
        ("tables",): ["Total on Cpu: (vec<int>) -> int\nScale on Cpu: (int) -> int\n"],
        ("tensors", f"{scratch}/x.npy"): ["6 [2, 3] 1\n[6 5 4]\nuint8 [[2 3]]\n"],
        ("extending",): ["h\nIndexAxis on ReplicatedPlacement(alice, bob, carole) with (SharedBytes): there is no such byte\n"],
    }
    for (name, *arguments), parts in expected.items():
        output = subprocess.run([folder / name, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout
        for part in parts:
            if part not in output:
                sys.exit(f"{name} did not print\n{part}\nbut\n{output}")
