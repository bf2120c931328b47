"""The reference programs give the same answers across processes as in one."""

import re
import unittest

import numpy as np

from net.loopback import Parties
from support.harness import DATA, needs_data


class Reference(Parties):
    def test_programs(self):
        needs_data()
        for program in sorted((DATA / "programs").iterdir()):
            with self.subTest(program.name):
                self.setUp()
                text = program.read_text()
                self.set_roles(sorted({role for roles in re.findall(r"@\w+\((.*?)\)", text) for role in roles.split(", ")}))
                np.save(self.folder / "x.npy", np.random.default_rng(1).normal(size=(6, 5)))
                inputs = ["--input", "x=x.npy"] * ('"x"' in text)
                self.kerntab("run", program, *inputs, "--out", "alone")
                self.run_all(text, *inputs)
                alone = {file.name: np.load(file) for file in self.folder.glob("alone/*")}
                together = {file.name: np.load(file) for file in self.folder.glob("out_*/*")}
                self.assertTrue(alone and alone.keys() == together.keys())
                for name, expected in alone.items():
                    np.testing.assert_allclose(together[name], expected, rtol=0, atol=1e-5)  # Truncation is probabilistic.


unittest.main()
