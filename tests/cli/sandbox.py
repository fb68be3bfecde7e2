"""A temporary directory of shaders in which to run the program. GLSPV names the program."""
import os
import pathlib
import shlex
import subprocess
import tempfile
import unittest

GLSPV = os.path.abspath(os.environ["GLSPV"])
MAGIC = b"\x03\x02\x23\x07"

# A sanitizer's finding must not be mistaken for an expected exit status of 1.
for variable in "ASAN_OPTIONS", "UBSAN_OPTIONS":
    os.environ[variable] = os.environ.get(variable, "") + ":exitcode=99"

FRAGMENT = """#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() { colour = uv.xyxy * 0.5; }
"""

FILES = {
    "a.frag": FRAGMENT,
    "a.vert": """#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 uv;
void main() { uv = position.zw; gl_Position = position; }
""",
    "bad.frag": "#version 450\nvoid main() { missing; }\n",
    "warns.frag": "#version 450\n#extension GL_NO_such_thing : warn\nvoid main() {}\n",
}


class Sandbox(unittest.TestCase):
    files = FILES

    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = pathlib.Path(directory.name)
        for name, text in self.files.items():
            self.write_file(name, text)

    def write_file(self, name, content):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read_file(self, name):
        return (self.directory / name).read_bytes()

    def list_files(self):
        paths = self.directory.rglob("*")
        return {str(path.relative_to(self.directory)) for path in paths if not path.is_dir()}

    def run_program(self, arguments, program=GLSPV, **settings):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b""}
        return subprocess.run([program, *shlex.split(arguments)], cwd=self.directory, timeout=120,
                              **{**defaults, **settings})

    def expect_success(self, arguments, **settings):
        """Returns the standard output."""
        process = self.run_program(arguments, **settings)
        self.assertEqual(process.returncode, 0, process.stderr)
        return process.stdout

    def expect_failure(self, arguments, substring, status=1, **settings):
        """Expects `substring` in stderr, and no file to be created or removed."""
        before = self.list_files()
        process = self.run_program(arguments, **settings)
        self.assertEqual(process.returncode, status, process.stderr)
        self.assertIn(substring, process.stderr.decode())
        self.assertEqual(self.list_files(), before)

    def compile_to_assembly(self, arguments):
        return self.expect_success(f"--validate -S -o - {arguments}").decode()
