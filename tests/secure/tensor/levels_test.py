"""The tests of tensors, at each level of processor."""

import unittest

from support.harness import BUILD, Case
from support.processors import OLD, best_position, capped, needs_qemu


class Levels(Case):
    def test_tensors_at_each_level(self):
        for level in ("baseline", "avx2")[: 2 - best_position()]:  # The best has a run of its own.
            self.command(BUILD / "tests/secure/tensor_tests", env=capped(level))

    @needs_qemu
    def test_tensors_on_an_old_processor(self):
        self.command(*OLD, BUILD / "tests/secure/tensor_tests")


unittest.main()
