"""The package, as a CPack archive that is unpacked elsewhere."""

import shutil
import unittest

from package.project import ONLY_BOOST, Project
from support.harness import BUILD, COMPILE, ROOT


class Installed(Project):
    def setUp(self):
        super().setUp()
        self.prefix = f"-DCMAKE_PREFIX_PATH={self.folder}/moved prefix"

    def test_the_archive(self):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        self.command("tar", "xf", *self.folder.glob("kerntab-*.tar.gz"))
        next(self.folder.glob("kerntab-*/bin")).parent.rename(self.folder / "moved prefix")
        for file in (self.folder / "moved prefix").rglob("*.cmake"):
            self.assertNotIn(str(ROOT), file.read_text())
        self.assertRegex(self.command("moved prefix/bin/kerntab", "--version").stdout, r"^kerntab \d+\.\d+\.\d+\n$")
        self.assertEqual(self.output_of("find_package", "core", "examples/first_table.cpp", self.prefix, *ONLY_BOOST), "b\n")
        if (BUILD / "kerntab-net").exists():
            self.assertIn("bytes, gRPC", self.output_of("find_package", "net", "tests/package/consumer/every_part.cpp", self.prefix))
            handed_over = self.command("moved prefix/bin/kerntab", "run", "p", "--role", "a", "--peers", "absent", code=1)
            self.assertIn("absent: cannot read", handed_over.stderr)
        # The library is g++'s, and its user need not be.
        compiler = ["-DCMAKE_CXX_COMPILER=clang++-19"] if shutil.which("clang++-19") else []
        ready = self.output_of("find_package", "builtin", "tests/package/consumer/ready_compiled.cpp", self.prefix, *compiler)
        self.assertEqual(ready, "[1 3][1 3]\n")
        scores = self.output_of("find_package", "math_compiled", "examples/secure/secret_scores.cpp", self.prefix)
        self.assertIn("0.164516", scores)
        self.assertIn("She shares it", self.output_of("find_package", "builtin", "examples/secure/demo.cpp", self.prefix))
        self.check_shards()
        self.check_generate()

    def check_shards(self):
        """As a shared library, in a project that hides its symbols. The examples have a static one."""
        shutil.copytree(ROOT / "examples/linked", self.folder / "my words")
        hidden = ["-DBUILD_SHARED_LIBS=ON", "-DCMAKE_CXX_VISIBILITY_PRESET=hidden", "-DCMAKE_VISIBILITY_INLINES_HIDDEN=ON"]
        self.command("cmake", "-S", "my words", "-B", "w", "-GNinja", self.prefix, *hidden)
        self.command("cmake", "--build", "w")
        self.assertEqual(self.command("w/words").stdout, "hey!!!hey!!! 15\n")
        self.write("my words/kernels.cpp", self.read("my words/kernels.cpp").replace("i = 0", "i = 1"))
        self.assertEqual(self.command("cmake", "--build", "w").stdout.count("Building CXX"), 1)
        objects = [path for path in (self.folder / "w").rglob("*.cpp.o") if path.name != "word_kernels_1.cpp.o"]
        missing = self.command(COMPILE[0], *objects, code=1).stderr
        self.assertRegex(missing, r"undefined .*compiled_by_kerntab_add_kernels\(.*words::Session, words::Shout, words::Cpu")

    def check_generate(self):
        """A table file becomes a program, which follows its changes and no others."""
        shutil.rmtree(self.folder / "b")
        shutil.copytree(ROOT / "examples/generated", self.folder / "my project")
        self.command("cmake", "-S", "my project", "-B", "b", "-GNinja", self.prefix)

        def build():
            return self.command("cmake", "--build", "b").stdout

        build()
        self.assertEqual(self.command("b/shapes").stdout, "13\n3.14159\n7 rows\n")
        self.assertIn("no work to do", build())
        table = "my project/shapes.csv"
        self.write(table, "A new title\n" + self.read(table))
        self.assertRegex(build(), r"^\S+ Generating shapes_table.hpp\n$")
        self.write(table, self.read(table) + "Area,Cpu,Circle,Square,runtim\n")
        self.assertIn("shapes.csv:10:24: unknown kind", self.command("cmake", "--build", "b", code=1).stdout)
        self.write(table, self.read(table).replace("Area,Cpu,Circle,Square,runtim", "").replace("Unit,Cpu,,Circle,runtime,Self::make", "Unit,Cpu,,Circle,hybrid,Self::make"))
        self.assertEqual(build().count("Building CXX"), 1)


unittest.main()
