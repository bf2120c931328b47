"""Builds a user's project outside the checkout."""

import re
import shutil

from support.harness import ROOT, Case

# As if only Boost's headers were installed.
ONLY_BOOST = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("OpenSSL", "Threads", "BLAS", "LAPACK", "pybind11", "benchmark", "gRPC", "doctest", "CLI11", "nlohmann_json")]


class Project(Case):
    def configure(self, way, parts, source, *options, code=0):
        shutil.rmtree(self.folder / "b", ignore_errors=True)
        shutil.copytree(ROOT / "tests/package/consumer", self.folder / "consumer", dirs_exist_ok=True)
        shutil.copy(ROOT / source, self.folder / "consumer/main.cpp")
        return self.command("cmake", "-S", "consumer", "-B", "b", "-GNinja", f"-DWAY={way}", f"-DPARTS={parts}", "-DSOURCE=main.cpp", *options, code=code)

    def output_of(self, *arguments):
        self.configure(*arguments)
        built = self.command("cmake", "--build", "b").stdout
        others = [line for line in re.findall("(?:Building|Linking).*", built) if "kerntab_kerntab" not in line]
        self.assertEqual(len(others), 2, built)  # Nothing of ours but what it links.
        return self.command("b/app").stdout
