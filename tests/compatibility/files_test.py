"""Files written by the release can still be read, and new files keep their keys and values."""

import hashlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

STORED = Path(__file__).resolve().parent / "stored"


def run_glspv(*arguments):
    command = [os.environ["GLSPV"], *arguments]
    return subprocess.run(command, cwd=STORED, capture_output=True, text=True)


class Files(unittest.TestCase):
    def read_written_json(self, option, *arguments):
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory) / "out.json"
            run = run_glspv(*arguments, option, path, "-o", Path(directory) / "out")
            self.assertEqual(run.returncode, 0, run.stderr)
            return json.loads(path.read_text())

    def expect_subset(self, old, new, json_path, varying=()):
        """`new` may add keys. Those in `varying` only keep their type."""
        self.assertIs(type(new), type(old), json_path)
        if isinstance(old, dict):
            for key, value in old.items():
                if key in varying:
                    self.assertIs(type(new.get(key)), type(value), f"{json_path}.{key}")
                else:
                    self.expect_subset(value, new.get(key), f"{json_path}.{key}", varying)
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), json_path)
            for index, value in enumerate(old):
                self.expect_subset(value, new[index], f"{json_path}[{index}]", varying)
        else:
            self.assertEqual(new, old, json_path)

    def expect_file(self, name, new, varying=()):
        self.expect_subset(json.loads((STORED / name).read_text()), new, name, varying)

    def expect_reflection(self, name, new):
        """The release reported an array of a basic type as a top-level array, unlike GL.
        Its size and stride are still in `array_size` and `array_stride`."""
        old = json.loads((STORED / name).read_text())
        for variable in old["buffer_variables"]:
            if variable["name"].count("[") == 1 and variable["name"].endswith("[0]"):
                variable.update(top_level_array_size=1, top_level_array_stride=0)
        self.expect_subset(old, new, name)

    def test_a_report_decodes(self):
        run = run_glspv("--decode", "faulty.sites.json", "faulty.report")
        self.assertEqual((run.returncode, run.stdout), (1, (STORED / "faulty.txt").read_text()))

    def test_a_site_table_keeps_its_format(self):
        table = self.read_written_json("--check-table", "--check=all", "faulty.comp")
        self.expect_file("faulty.sites.json", table, varying=("shader", "column"))

    def test_a_gl_program_keeps_its_reflection(self):
        flags = ["--gl", "--link", "--gl-flip-y", "--feedback=uv", "program.vert", "program.frag"]
        self.expect_reflection("program.json", self.read_written_json("--reflect", *flags))

    def expect_program_binary(self, name, reflection_name, module_hashes, *flags):
        """`module_hashes` has the start of the SHA-256 of each module that the release wrote."""
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory) / "reflection.json"
            run = run_glspv("--load-program", name, *flags, "--reflect", path, "-o", directory)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.expect_file(reflection_name, json.loads(path.read_text()))
            self.assertEqual({module.stem: hashlib.sha256(module.read_bytes()).hexdigest()[:16]
                              for module in Path(directory).glob("*.spv")}, module_hashes)

    def test_program_binaries_of_version_1_load(self):
        self.expect_program_binary("heap.program", "heap.json", {"comp": "7efacb9ca7ef1936"})
        self.expect_program_binary("program.program", "program.program.json",
                                   {"vert": "e129ab2e03b92dd5", "frag": "ec090c34fb23d46f"},
                                   "--program-key=stored")

    def test_a_vulkan_shader_keeps_its_reflection(self):
        self.expect_reflection("compute.json", self.read_written_json("--reflect", "compute.comp"))


if __name__ == "__main__":
    unittest.main()
