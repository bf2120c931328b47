"""kerntab as part of another project's build."""

import shutil
import unittest

from package.project import ONLY_BOOST, Project
from support.harness import ROOT


class Sources(Project):
    def test_add_subdirectory(self):
        self.assertIn("there is no such byte", self.output_of("add_subdirectory", "kerntab", "examples/extending.cpp", f"-DLOCATION={ROOT}"))

    def test_fetch_content_for_the_core_alone(self):
        shutil.copytree(ROOT, self.folder / "origin", ignore=shutil.ignore_patterns("build*", ".git"))
        for words in ("init", "-b", "main"), ("add", "."), ("-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All"):
            self.command("git", "-C", "origin", *words)
        options = [f"-DLOCATION=file://{self.folder}/origin", "-DKERNTAB_CORE_ONLY=ON", *ONLY_BOOST]
        self.assertEqual(self.output_of("FetchContent", "core", "examples/first_table.cpp", *options), "b\n")

    def test_the_core_installs_alone(self):
        self.command("cmake", "-S", ROOT, "-B", "core", "-DKERNTAB_CORE_ONLY=ON", *ONLY_BOOST)
        self.command("cmake", "--install", "core", "--prefix", "prefix")
        prefix = f"-DCMAKE_PREFIX_PATH={self.folder}/prefix"
        self.assertEqual(self.output_of("find_package", "core", "examples/first_table.cpp", prefix, *ONLY_BOOST), "b\n")
        self.assertIn("kerntab has no component net", self.configure("find_package", "net", "examples/first_table.cpp", prefix, code=1).stderr)


unittest.main()
