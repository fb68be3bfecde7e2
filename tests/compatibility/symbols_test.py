"""The shared libraries still export every symbol that was released."""

import os
import subprocess
import unittest
from pathlib import Path

STORED = Path(__file__).resolve().parent / "stored"


class Symbols(unittest.TestCase):
    def expect_symbols_exported(self, library, name):
        command = [os.environ["NM"], "--dynamic", "--defined-only", "--format=just-symbols"]
        exported = subprocess.check_output([*command, library], text=True).split()
        self.assertEqual(set((STORED / name).read_text().split()) - set(exported), set())

    def test_library(self):
        self.expect_symbols_exported(os.environ["LIBRARY"], "libglspv.symbols")

    def test_shaderc(self):
        self.expect_symbols_exported(os.environ["SHADERC"], "libglspv-shaderc.symbols")


if __name__ == "__main__":
    unittest.main()
