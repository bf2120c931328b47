"""`kerntab_generate`, from the installed package."""

import shutil
import unittest

from support.harness import BUILD, ROOT, Case


class Generate(Case):
    def test_a_table_file_becomes_a_program_and_is_followed(self):
        self.command("cmake", "--install", BUILD, "--prefix", "first")
        (self.folder / "first").rename(self.folder / "moved prefix")
        shutil.copytree(ROOT / "examples/generated", self.folder / "my project")
        self.command("cmake", "-S", "my project", "-B", "b", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.folder}/moved prefix")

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
        self.assertEqual(build().count("Building CXX"), 3)


unittest.main()
