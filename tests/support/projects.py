"""Builds a user's CMake project against the tables."""

from support.harness import COMPILE, ROOT, Case


class Project(Case):
    def project(self, commands):
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\nset(KERNTAB_CORE_ONLY ON)\nadd_subdirectory({ROOT} kerntab)\n{commands}\n")

    def configure(self, *options, compiler=COMPILE[0], generator="Ninja", code=0):
        """What it said, on one line."""
        return " ".join(self.command("cmake", "-S.", "-Bout", "-G", generator, f"-DCMAKE_CXX_COMPILER={compiler}", *options, code=code).stderr.split())

    def build(self, *options, code=0):
        return " ".join(self.command("cmake", "--build", "out", *options, code=code).stdout.split())
