"""Checks the manual's links, and that its flags agree with the man page and with --help."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]
REFERENCE = (ROOT / "docs/command-line.md").read_text("utf-8")
FLAG = re.compile(r"(?<![\w-])--?[a-zA-Z][\w-]*")


def read_prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def find_anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read_prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def read_help_flags():
    """Returns the set of synonyms of each flag that --help or -V --help lists."""
    text = "".join(
        subprocess.check_output([os.environ["GLSPV"], *syntax, "--help"], encoding="utf-8")
        for syntax in ([], ["-V"]))
    return [set(FLAG.findall(entry)) for entry in re.findall(r"(?m)^  (-.*?)(?:  |$)", text)]


def read_table_flags():
    """Returns the flags in the first column of the reference's tables."""
    cells = re.findall(r"(?m)^\| (`.*?) \|", REFERENCE)
    return {flag for cell in cells for flag in FLAG.findall(cell)}


class Docs(unittest.TestCase):
    def test_links_resolve(self):
        broken_links = []
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read_prose(page)):
                target = page.parent / path if path else page
                if not target.exists() or anchor and anchor not in find_anchors(target):
                    broken_links.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken_links, [])

    def test_reference_names_each_flag_of_help(self):
        help_flags, documented = read_help_flags(), set(FLAG.findall(REFERENCE))
        self.assertGreater(len(help_flags), 90)
        self.assertEqual([names for names in help_flags if not names & documented], [])

    def test_help_names_each_flag_of_reference_tables(self):
        self.assertGreater(len(read_table_flags()), 90)
        self.assertEqual(read_table_flags() - set().union(*read_help_flags()), set())

    def test_man_page_has_the_flags_of_the_reference(self):
        page = Path(os.environ["GLSPV_MAN_PAGE"]).read_text("utf-8")
        text = re.sub(r"\\f[BR]|\\&|\\\(ba", " ", page).replace("\\-", "-")
        self.assertEqual(set(FLAG.findall(text)), set(FLAG.findall(REFERENCE)))


if __name__ == "__main__":
    unittest.main()
