"""What the tests that run the kerntab program share. CTest says where things are, in the environment."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["KERNTAB_BUILD"])
PROGRAM = BUILD / os.environ.get("KERNTAB_PROGRAM", "kerntab")
COMPILE = shlex.split(os.environ["KERNTAB_COMPILE"])
DATA = Path(os.environ["KERNTAB_SHARED_DATA"])


needs_examples = unittest.skipUnless((BUILD / "examples").exists(), "the examples are not built")


def needs_data():
    if not DATA.exists():
        print(f"skipped: {DATA} is absent")
        raise unittest.SkipTest


class Case(unittest.TestCase):
    """Runs commands in a folder of its own."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def command(self, *words, code=0, **options):
        run = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, errors="replace", **options)
        self.assertEqual(run.returncode, code, f"{words}\n{run.stdout[-2000:]}{run.stderr[:4000]}")
        return run

    def check_printed(self, folder, expected):
        """`expected` maps a program in `folder`, with its arguments, to parts of what it prints."""
        for (name, *arguments), parts in expected.items():
            printed = self.command(folder / name, *arguments).stdout
            for part in parts:
                self.assertIn(part, printed, name)

    def kerntab(self, *arguments, code=0):
        """Its standard output."""
        return self.command(PROGRAM, *arguments, code=code).stdout

    def refused(self, *arguments, code=1):
        """Its message."""
        run = self.command(PROGRAM, *arguments, code=code)
        self.assertEqual(run.stdout, "")
        return run.stderr

    def build_and_run(self, *sources):
        self.command(*COMPILE, "-Wall", "-Wextra", "-Werror", "-I.", *sources, "-o", "a.out")
        return self.command("./a.out").stdout
