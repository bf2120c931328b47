"""Each stated limit gives its own message in a process that could not hold what is asked for."""

import resource
import struct
import unittest

from support.harness import PROGRAM, Case

CAP = 128 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def filled(*shape):
    return (f"s = Constant{{value = HostShape({list(shape)})}}: () -> HostShape () @Host(a)\n"
            "x = Sample: (HostShape) -> HostRing64Tensor (s) @Host(a)\n")


class Limits(Case):
    def refused_under_cap(self, words, *arguments):
        self.assertIn(words, self.command(PROGRAM, *arguments, code=1, preexec_fn=cap_memory, timeout=60).stderr)

    def sparse(self, name, size):
        with open(self.folder / name, "wb") as file:
            file.truncate(size)
        return name

    def test_programs(self):
        cases = {
            "limit of 32": filled(*[1] * 33),
            "limit of 1099511627776 elements": filled(1 << 20, 1 << 20, 2),
            "limit of 4294967296": filled(1 << 30),
            "out of memory for a tensor": filled(1 << 28),  # Within every limit, but not within the cap.
            "work area of BLAS": 'x = Constant{value = HostFloat64Tensor([1.0])}: () -> HostFloat64Tensor () @Host(a)\n'
            "y = Dot: (HostFloat64Tensor, HostFloat64Tensor) -> HostFloat64Tensor (x, x) @Host(a)",
            "is no role name": filled(1).replace("(a)", f"({'a' * 65})"),
            "32": "x = Constant{value = HostRing64Tensor(" + "[" * 100000 + "]" * 100000 + ")}: () -> HostRing64Tensor () @Host(a)",
            "stopped after 1000 errors": "x\n" * 1000000,
        }
        for words, text in cases.items():
            with self.subTest(words):
                self.refused_under_cap(words, "run", self.write("p", text))
        self.refused_under_cap("p:1:1: the file is past the limit of 1073741824 bytes", "run", self.sparse("p", (1 << 30) + 1))

    def test_npy(self):
        def header(shape):
            text = f"{{'descr': '<u8', 'fortran_order': False, 'shape': {shape}}}".encode()
            return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text

        cases = {"65535": b"\x93NUMPY\x02\x00\xff\xff\xff\xff", "has only 0": header((1 << 28,)), "past the limit of 4294967296": header((1 << 36,)), "limit of 1099511627776": header((1 << 40, 2))}
        for words, contents in cases.items():
            with self.subTest(words):
                self.refused_under_cap(words, "run", self.write("p", 'x = Input{arg_name = "x"}: () -> HostRing64Tensor () @Host(a)'), "--input", "x=" + self.write("x.npy", contents))

    def test_tables(self):
        head = "op,placement,inputs,output,kind\n"
        self.refused_under_cap("limit of 268435456 bytes", "list", self.sparse("t", (256 << 20) + 1))
        self.refused_under_cap("more than 32 deep", "list", self.write("t", head + "A,P," + "T<" * 1000000 + ",B,runtime"))
        self.refused_under_cap("stopped after 100 errors", "list", self.write("t", head + "x\n" * 1000000))
        self.refused_under_cap("found neither", "list", self.write("t", "a title\n" * 100000))


unittest.main()
