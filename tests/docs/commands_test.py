"""Runs each `sh` block of the manual. Every line of a `text` block right after one must be printed."""

import os
import re
import unittest

import numpy as np

from support.harness import BUILD, ROOT, Case

BLOCKS = re.compile(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.S)


class Commands(Case):
    def test_every_page(self):
        for name in "examples", "include":
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "build").symlink_to(BUILD)
        np.save(self.folder / "matrix.npy", np.arange(6.0).reshape(3, 2))
        # `./dev test` is what runs this. The others use the checkout's own build folder.
        own_build = BUILD == ROOT / "build"
        self.write("dev", f'#!/bin/sh\n[ "$1" = test ] || exec "{ROOT}/dev" "$@"\n' if own_build else "#!/bin/sh\n")
        os.chmod(self.folder / "dev", 0o755)
        environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "LC_ALL": "C"}
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
            for script, shown in BLOCKS.findall(page.read_text()):
                with self.subTest(script):
                    if "kerntab-net" not in os.listdir(BUILD) and "parties" in script or "./dev" in script and not own_build:
                        self.skipTest(f"skipped: this build cannot run {script}")
                    printed = self.command("bash", "-ec", script, env=environment).stdout
                    for line in shown.splitlines():
                        self.assertIn(line, printed)

    def test_links_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
                target = (page.parent / path if path else page).read_text()
                headings = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", target, re.M)]
                self.assertIn(anchor, ["", *headings], page.name)


unittest.main(verbosity=2)
