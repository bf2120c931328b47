"""A user's own ops, from Python."""

import sys
import unittest
import weakref

import numpy as np

from support.harness import BUILD

sys.path.append(str(BUILD / "tests/tables"))
import toys  # noqa: E402


class OwnOps(unittest.TestCase):
    on = toys.Session(), toys.Cpu()

    def test_rows_and_keywords(self):
        self.assertEqual([repr(toys.scale(*self.on, x, factor=3)) for x in (2, 2.5)], ["6", "7.5"])
        self.assertEqual(toys.scale(*self.on, 4), 8)
        self.assertEqual(toys.and_(*self.on, toys.Counter(2), toys.Counter(5)), (7, 2))
        self.assertEqual(toys.zero(*self.on, why="", output_type=toys.Counter).total, 0)
        self.assertEqual(toys.zero(*self.on, why="", output_type="double"), 0.0)
        self.assertEqual(toys.scale.__doc__, "scale(session, placement, *inputs, factor=2)\n\n"
                         "    Scale on Cpu: (double) -> double\n    Scale on Cpu: (long int) -> long int\n")

    def test_the_closest_row_wins_whatever_its_place(self):
        self.assertEqual([toys.which(*self.on, *[toys.Counter(0)] * count) for count in (1, 2, 3, 1)], [2, 1, 0, 2])

    def test_a_view_keeps_what_it_points_into(self):
        word = toys.Word("abcd" * 9)
        alive, view = weakref.ref(word), toys.tail(*self.on, toys.tail(*self.on, word))
        converted = [toys.tail(*self.on, text) for text in ("short", "other", "long" * 9, "more" * 9)]
        del word
        self.assertIsNotNone(alive())
        self.assertEqual([one.text for one in (view, *converted)], ["cd" + "abcd" * 8, "hort", "ther", "ong" + "long" * 8, "ore" + "more" * 8])
        del view
        self.assertIsNone(alive())

    def test_an_input_changes_in_place(self):
        counter = toys.Counter(1)
        for more in (), (None,), (10,):
            self.assertIs(toys.add_to(*self.on, counter, *more), counter)
        self.assertEqual(counter.total, 13)

    def test_mistakes(self):
        cases = [
            (r"no kernel for Scale on Cpu with \(str\); the nearest rows are:\n  Scale on Cpu", toys.scale, ("x",), {}),
            ("Scale has no attribute 'by'; it has ", toys.scale, (1,), {"by": 2}),
            ("factor is a short int, which cannot hold this int", toys.scale, (1,), {"factor": 1 << 20}),
            ("Zero needs the keyword argument why", toys.zero, (), {}),
            ("pass output_type to choose", toys.zero, (), {"why": ""}),
            ("no kernel for AddTo", toys.add_to, (None,), {}),
        ]
        for words, function, inputs, keywords in cases:
            with self.subTest(words), self.assertRaisesRegex(TypeError, words):
                function(*self.on, *inputs, **keywords)
        self.assertRaisesRegex(TypeError, "takes a session and a placement", toys.scale, toys.Cpu(), 1)
        self.assertRaisesRegex(ValueError, "a factor of zero", toys.scale, *self.on, 1, factor=0)

    def test_no_conversion_changes_a_number(self):
        for given in np.array([1.5, 2.75], np.float32), np.array([0.1, 1e300]), [0.1], np.array([2**40 + 1]), [3]:
            self.assertEqual(toys.kept(*self.on, given), list(given))
        self.assertRaises(TypeError, toys.kept, *self.on, [2**60 + 1])
        self.assertRaises(TypeError, toys.scale, *self.on, 1, factor=np.float32(2.9))

    def test_an_op_is_an_ordinary_callback(self):
        self.assertRaisesRegex(TypeError, "takes a session", toys.call, toys.scale)

    def test_only_the_kernels_that_are_named_release_the_gil(self):
        self.assertEqual([toys.holds_gil(*self.on, x) for x in (1, "text", {})], [True, False, True])
        self.assertEqual(toys.applied(*self.on, lambda x: x + 1, [1, 2]), [2, 3])

    def test_a_list_before_another_input(self):
        self.assertEqual([toys.cat(*self.on, items, 0.5) for items in ([1, 2], (), [7] * 100)], [3.5, 0.5, 700.5])
        self.assertRaisesRegex(TypeError, "no kernel for Cat", toys.cat, *self.on, [1, "two"], 0.5)
        self.assertRaisesRegex(TypeError, "points into its items", toys.cat, *self.on, "a", "b")

    def test_an_output_that_python_could_not_pass(self):
        self.assertEqual(toys.owned(*self.on, 4).total, 4)


unittest.main()
