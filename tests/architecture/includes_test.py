"""Checks the includes between the directories of src against the table in docs/architecture.md."""

import os
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SRC = ROOT / "src"


def read_table():
    """The directories that each directory may include, in the table's order."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `src/(\w+)` \|.*\|(.*)\|$", text, re.MULTILINE)
    return {directory: set(re.findall(r"`(\w+)`", allowed)) for directory, allowed in rows}


def find_included_directories(path):
    for name in re.findall(r'^\s*#\s*include\s*"(.*)"', path.read_text("utf-8"), re.MULTILINE):
        for start in (path.parent, SRC):
            target = Path(os.path.normpath(start / name))
            if target.is_file() and SRC in target.parents:
                yield target.relative_to(SRC).parts[0]
                break


class Includes(unittest.TestCase):
    def test_every_directory_has_a_row(self):
        directories = {path.relative_to(SRC).parts[0] for path in SRC.glob("*/**/*.c*")}
        self.assertEqual(directories, set(read_table()))

    def test_a_row_names_only_rows_above_it(self):
        above = set()
        for directory, allowed in read_table().items():
            self.assertLessEqual(allowed, above, directory)
            above.add(directory)

    def test_includes_follow_the_table(self):
        violations = [
            f"{path.relative_to(ROOT)} includes {other}"
            for directory, allowed in read_table().items()
            for path in sorted((SRC / directory).rglob("*.[ch]*"))
            for other in find_included_directories(path)
            if other != directory and other not in allowed
        ]
        self.assertEqual(violations, [])


if __name__ == "__main__":
    unittest.main()
