"""The program still accepts every flag that was released, in each spelling and with each choice."""

import os
import shlex
import subprocess
import unittest
from pathlib import Path

STORED = Path(__file__).resolve().parent / "stored"


class Flags(unittest.TestCase):
    def expect_flags_accepted(self, name, *first):
        """Arguments are read in order, so reaching --help shows that all before it are accepted."""
        rejected = []
        for line in (STORED / name).read_text().splitlines():
            command = [os.environ["GLSPV"], *first, *shlex.split(line), "--help"]
            run = subprocess.run(command, cwd=STORED, stdin=subprocess.DEVNULL, capture_output=True)
            if run.returncode != 0:
                rejected.append((line, run.stderr))
        self.assertEqual(rejected, [])

    def test_as_glslc(self):
        self.expect_flags_accepted("glslc.flags")

    def test_as_glslang_validator(self):
        self.expect_flags_accepted("validator.flags", "-V")


if __name__ == "__main__":
    unittest.main()
