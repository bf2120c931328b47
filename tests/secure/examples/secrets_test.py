"""Runs each example of the tensors and secrets that the manual quotes."""

import unittest

from support.harness import BUILD, Case

FOLDER = BUILD / "examples/secure"
EXPECTED = {
    ("demo",): ["[[ 3.   2. ]\n [ 4.5 -3.5]\n [-6.   5. ]]", "Slice on HostPlacement(carole)\n" "  Slice on HostPlacement(carole)"],
    ("runtime",): ["[3 2 1]\nstock cpu 1\n3\nvendor 103\n3 4\n"],
    ("plugin_host", FOLDER / "words_plugin.so"): ["three one"],
    ("tracing",): ['receiver = "bob"}: (HostRing64Tensor) -> HostUnit (op_0) @Host(alice)', "[1 2]\n[1 2]\n"],
    ("convert_devices",): ["SPU      by<Reveal>    by<Identity>  -             spu_to_heu", "No hardware enclave is involved.\n[6 5 4]\n"],
    ("transpose",): ["[[1.  4. ]\n [2.  5. ]\n [3.  6.5]]\n[3, 2]\n33 rows\n"],
    ("first_slice",): ["[4 2]\n[4 2]\n"],
    ("protocol",): ["[ 5 14 27]\n"],
    ("secret_scores",): ["0.164516", "[[2. ]\n [0.5]]"],
    ("service",): ["[0 1 1]\n[0 0 1]\n"],
    ("tensors", "x.npy"): ["6 [2, 3] 1\n[6 5 4]\nuint8 [[2 3]]\n"],
    ("extending",): ["h\nIndexAxis on ReplicatedPlacement(alice, bob, carole) with (SharedBytes): there is no such byte\n"],
}


class Examples(Case):
    def test_what_they_print(self):
        self.check_printed(FOLDER, EXPECTED)


unittest.main()
