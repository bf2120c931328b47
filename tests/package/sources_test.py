"""kerntab as part of another project's build."""

import shutil
import unittest

from package.project import ONLY_BOOST, Project
from support.harness import PROGRAM, ROOT


class Sources(Project):
    def test_add_subdirectory(self):
        self.assertIn("there is no such byte", self.output_of("add_subdirectory", "kerntab", "examples/secure/extending.cpp", f"-DLOCATION={ROOT}", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG="))

    def test_fetch_content_for_the_core_alone(self):
        shutil.copytree(ROOT, self.folder / "origin", ignore=shutil.ignore_patterns("build*", ".git"))
        for words in ("init", "-b", "main"), ("add", "."), ("-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All"):
            self.command("git", "-C", "origin", *words)
        options = [f"-DLOCATION=file://{self.folder}/origin", "-DKERNTAB_CORE_ONLY=ON", *ONLY_BOOST]
        self.assertEqual(self.output_of("FetchContent", "core", "examples/first_table.cpp", *options), "b\n")

    def test_the_core_installs_alone(self):
        said = self.command("cmake", "-S", ROOT, "-B", "core", "-GNinja", *ONLY_BOOST).stdout
        self.assertRegex(said, r"(?s)left out the tensors and secrets, for lack of Threads, OpenSSL, BLAS.*left out the generator.*left out the tests")
        self.command("cmake", "--build", "core", "--target", "indexing")
        self.command("cmake", "--install", "core", "--prefix", "prefix")
        prefix = f"-DCMAKE_PREFIX_PATH={self.folder}/prefix"
        self.assertEqual(self.output_of("find_package", "core", "examples/first_table.cpp", prefix, *ONLY_BOOST), "b\n")
        self.assertIn("kerntab has no component net", self.configure("find_package", "net", "examples/first_table.cpp", prefix, code=1).stderr)
        self.write("own/CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(own CXX)\nset(core 4)\nset(net core)\n"
                   "find_package(kerntab REQUIRED COMPONENTS core OPTIONAL_COMPONENTS net)\nadd_library(own OBJECT own.cpp)\n"
                   "get_target_property(found kerntab::core TYPE)\nkerntab_generate(own OUTPUT t.hpp TABLES t.csv)\n")
        self.write("own/own.cpp", "")
        cross = ["cmake", "-S", "own", "-B", "cross", prefix, "-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF", f"-DCMAKE_CXX_COMPILER={shutil.which('g++')}", f"-DCMAKE_MAKE_PROGRAM={shutil.which('ninja')}", "-GNinja"]
        self.assertIn("-DKERNTAB_HOST_PROGRAM=", self.command(*cross, code=1).stderr)
        self.command(*cross, f"-DKERNTAB_HOST_PROGRAM={PROGRAM}")


unittest.main()
