"""No command loses a file, or reads more of one than it may."""

import os
import resource
import unittest

import numpy as np

from support.harness import PROGRAM, Case

TABLE = "op,placement,inputs,output,kind\nAdd,Cpu,A,A,runtime\n"
RING = "HostRing64Tensor"


def output(name, tag, role="alice"):
    return f'{name} = Output{{tag = "{tag}"}}: ({RING}) -> {RING} (x) @Host({role})\n'


COPY = f'x = Input{{arg_name = "x"}}: () -> {RING} () @Host(alice)\n' + output("y", "x")


class Files(Case):
    def setUp(self):
        super().setUp()
        for name, text in {"p.moose": COPY, "t.csv": TABLE, "types.hpp": "// mine\n"}.items():
            self.write(name, text)
        np.save(self.folder / "x.npy", np.arange(500))

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_no_output_replaces_an_input(self):
        (self.folder / "soft").symlink_to("p.moose")
        os.link(self.folder / "t.csv", self.folder / "hard")
        before = self.contents()
        for words in (
            "lower p.moose --format dot -o p.moose",
            "lower p.moose -o soft",
            "run p.moose --input x=x.npy --out .",
            "list t.csv -o hard",
            "matrix t.csv -o ./t.csv",
            "gen t.csv --include types.hpp -o types.hpp",
            "gen t.csv --kernels types.hpp -o types.hpp",
            "gen t.csv --skeletons t.csv",
            "select p.moose -o soft",
        ):
            with self.subTest(words):
                self.assertIn("would replace an input", self.refused(*words.split()))
                self.assertEqual(self.contents(), before)

    def test_standard_output_is_appended_to(self):
        for words in "lower p.moose", "list t.csv":
            self.write("log", "earlier\n")
            self.command("sh", "-c", f'"$0" {words} -o /dev/stdout >> log', PROGRAM)
            self.assertEqual(self.read("log"), "earlier\n" + self.kerntab(*words.split()))

    def test_a_replaced_file_keeps_its_mode_and_group(self):
        path = self.folder / self.write("out", "old")
        group = 12345 if os.geteuid() == 0 else os.getgroups()[-1]
        os.chown(path, -1, group)
        path.chmod(0o640)
        self.kerntab("lower", "p.moose", "-o", "out")
        self.assertEqual((path.stat().st_mode & 0o777, path.stat().st_gid, self.read("out")[:9]), (0o640, group, "x = Input"))

    def test_a_write_that_fails_leaves_nothing(self):
        self.write("out/x.npy", "old")
        before = self.contents()
        for words in "run p.moose --input x=x.npy --out out", "list -o out/x.npy":
            run = self.command(PROGRAM, *words.split(), code=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
            self.assertIn("cannot write: File too large", run.stderr)
            self.assertEqual(self.contents(), before)
        self.assertIn("No space left", self.refused("lower", "p.moose", "-o", "/dev/full"))

    def test_names_that_clash_are_refused_before_any_input_is_read(self):
        saved = 'k = Constant{value = HostString("x")}: () -> HostString () @Host(bob)\n' + f"s = Save: (HostString, {RING}) -> HostUnit (k, x) @Host(alice)\n"
        for more in output("z", "x"), saved:
            self.assertIn("'x' names two results", self.refused("run", self.write("p", COPY + more), "--input", "x=absent", "--out", "out"))

    def test_an_input_past_the_limit_is_refused_from_its_header(self):
        self.write("x.npy", (self.folder / "x.npy").read_bytes()[:128])
        self.assertIn("4000 bytes is past the limit of 1000", self.refused("run", "p.moose", "--input", "x=x.npy", "--max-tensor-bytes", "1000"))


class MooseText(Case):
    def value_of(self, literal, kind):
        text = f"c = Constant{{value = {literal}}}: () -> {kind} () @Host(alice)\ny = Output: ({kind}) -> {kind} (c) @Host(alice)"
        return self.kerntab("run", self.write("p", text)).split("\n", 1)[1].strip()

    def test_literals(self):
        cases = [
            ('"caf\\u{e9}"', "HostString", '"café"'),
            ("HostFloat64Tensor([+1.5, +2e+1])", "HostFloat64Tensor", "[ 1.5 20. ]"),
            ("Float64(1.0)", "HostFloat64Tensor", "1."),
            ("Ring64(1)", RING, "1"),
            ("HostPrfKey(0a0b)", "HostPrfKey", "0a0b" + "0" * 28),
        ]
        for literal, kind, shown in cases:
            with self.subTest(literal):
                self.assertEqual(self.value_of(literal, kind), shown)

    def test_signatures(self):
        text = """k = PrfKeyGen: () -> HostPrfKey () @Host(alice)
        e = DeriveSeed{sync_key = [1, 2, 3]} (k) @Host(alice)
        x = Input{arg_name = "x"}: () -> HostFloat64Tensor () @Host(alice)
        f = FixedpointEncode{integral_precision = 24, fractional_precision = 40}: (HostFloat64Tensor) -> HostFixed128Tensor (x) @Host(alice)
        d = FixedpointDecode{fractional_precision = 40}: (HostFixed128Tensor) -> HostFloat64Tensor (f) @Host(alice)
        t = Input{arg_name = "x"}: () -> Tensor<Float64> () @Host(alice)
        s = Shape: (Tensor<Unknown>) -> Shape<Host> (t) @Host(alice)
        a = Output: (Shape<Host>) -> Shape<Host> (s) @Host(alice)
        b = Output: (HostFloat64Tensor) -> HostFloat64Tensor (d) @Host(alice)"""
        np.save(self.folder / "x.npy", np.array([0.25, -3]))
        self.kerntab("run", self.write("p", text), "--input", "x=x.npy", "--out", "out")
        self.assertEqual([list(np.load(self.folder / f"out/{name}.npy")) for name in "ab"], [[2], [0.25, -3]])
        wrong = self.write("p", text.replace("Decode{fractional_precision = 40", "Decode{fractional_precision = 23"))
        self.assertIn("that of the input is 40", self.refused("run", wrong, "--input", "x=x.npy"))


unittest.main()
