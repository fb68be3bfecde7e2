"""The named warnings, their flags and pragmas, and the JSON format.

In shaders/, a line that ends in `// <- NAME...` must have exactly those diagnostics, where `error`
is an unnamed error. Every other line must have none.
"""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

GLSPV = os.path.abspath(os.environ["GLSPV"])
DIRECTORY = Path(__file__).resolve().parent
MANUAL = DIRECTORY.parents[1] / "docs/warnings.md"
SHADERS = sorted((DIRECTORY / "shaders").iterdir())
SOURCE = """#version 450
layout(location = 0) out vec4 color;
void main() {
    float unused, alpha;
    color = vec4(alpha);
}
"""


def run_glspv(*arguments, directory=None):
    return subprocess.run([GLSPV, *arguments], cwd=directory, capture_output=True,
                          encoding="utf-8", check=False, timeout=120)


def read_expected_diagnostics(path):
    return sorted((number, name)
                  for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
                  for name in line.partition("// <- ")[2].split())


class Findings(unittest.TestCase):
    def get_diagnostics(self, path, *flags):
        result = run_glspv("--target-env=vulkan1.3", "-fdiagnostics-format=json", path, *flags)
        return sorted((item["range"]["start"]["line"], item["name"] or item["severity"])
                      for item in json.loads(result.stderr)["diagnostics"])

    def test_each_shader_has_exactly_its_expected_diagnostics(self):
        for path in SHADERS:
            for mode in (["-fsyntax-only"], ["-o", os.devnull]):
                with self.subTest(shader=path.name, mode=mode):
                    self.assertEqual(self.get_diagnostics(path, "-Wall", *mode),
                                     read_expected_diagnostics(path))

    def test_each_warning_has_a_shader_and_documentation_and_works_alone(self):
        manual = MANUAL.read_text("utf-8").partition("## Flags")[0]
        names = run_glspv("--show-warnings").stdout.split()
        self.assertIn("uninitialized", names)
        for name in names:
            with self.subTest(name=name):
                self.assertIn(f"| `{name}` |", manual)
                path = next(path for path in SHADERS if path.stem == name)
                expected = [item for item in read_expected_diagnostics(path) if item[1] == name]
                self.assertTrue(expected)
                self.assertEqual(self.get_diagnostics(path, "-fsyntax-only", f"-W{name}"), expected)

    def test_demote_keeps_derivatives_defined(self):
        path = DIRECTORY / "shaders/discard.frag"
        self.assertEqual(
            self.get_diagnostics(path, "-Wall", "-fsyntax-only", "--discard=demote"), [])


class Interface(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def compile_source(self, *flags, source=SOURCE):
        (self.directory / "a.frag").write_text(source, "utf-8")
        return run_glspv(*flags, "a.frag", "-o", "a.spv", directory=self.directory)

    def test_flags_select_warnings_and_severities_in_both_syntaxes(self):
        for flags, expected in {
            "": [],
            "-Werror": [],
            "-Wall": ["unused-variable", "uninitialized"],
            "-Wall -Wno-uninitialized": ["unused-variable"],
            "-Wno-uninitialized -Wall": ["unused-variable"],
            "-Wno-uninitialized -Wuninitialized": ["uninitialized"],
            "-Werror=uninitialized": ["error=uninitialized"],
            "-Wno-error=uninitialized": [],
            "-Wall -Werror -Wno-error=uninitialized": ["error=unused-variable", "uninitialized"],
            "-Werror=all -w": [],
        }.items():
            for syntax in ([], ["-V"]):
                with self.subTest(flags=flags, syntax=syntax):
                    result = self.compile_source(*syntax, *flags.split())
                    self.assertEqual(re.findall(r"\[-W(.*)\]", result.stderr), expected)
                    self.assertEqual(result.returncode != 0, "error=" in "".join(expected))

    def test_an_unknown_name_is_an_error(self):
        result = self.compile_source("-Wno-such-thing")
        self.assertEqual(result.returncode, 1)
        self.assertIn("unknown warning 'such-thing'", result.stderr)

    def test_warnings_do_not_change_the_module(self):
        self.compile_source()
        expected = (self.directory / "a.spv").read_bytes()
        self.assertEqual(self.compile_source("-Wall").returncode, 0)
        self.assertEqual((self.directory / "a.spv").read_bytes(), expected)

    def test_a_pragma_needs_no_flag(self):
        pragma = '#pragma glspv diagnostic error "-Wuninitialized"\nvoid main'
        result = self.compile_source(source=SOURCE.replace("void main", pragma))
        self.assertEqual(result.returncode, 1)
        self.assertIn("[-Werror=uninitialized]", result.stderr)

    def test_the_limit_on_warnings_does_not_hide_an_error(self):
        declarations = "".join(f"int unused{i};" for i in range(200))
        result = self.compile_source("-Wall", "-Werror=uninitialized",
                                     source=SOURCE.replace("{", "{" + declarations))
        self.assertEqual(result.returncode, 1)
        self.assertIn("[-Werror=uninitialized]", result.stderr)

    def test_a_message_names_the_components(self):
        body = "struct S { int a; vec4 b[2]; } s; s.b[1].xz = vec2(0); color = s.b[1];"
        result = self.compile_source("-Wall", source=SOURCE.replace("color = vec4(alpha);", body))
        self.assertIn("'s.b[1].yw' is used uninitialized", result.stderr)

    def test_json_has_ranges_and_notes(self):
        def make_range(line, start, end):
            return {"start": {"line": line, "column": start}, "end": {"line": line, "column": end}}

        result = self.compile_source("-Wuninitialized", "-fdiagnostics-format=json")
        common = {"file": "a.frag", "included_from": []}
        note = {"severity": "note", "name": None, "message": "the variable is declared here",
                "range": make_range(4, 19, 24), "notes": [], **common}
        self.assertEqual(json.loads(result.stderr), {"version": 1, "diagnostics": [
            {"severity": "warning", "name": "uninitialized", "range": make_range(5, 18, 23),
             "message": "'alpha' is used uninitialized", "notes": [note], **common}]})

    def test_json_has_one_line_for_each_input(self):
        (self.directory / 'q"é.glsl').write_text("void f() { int x = 1; x <<= 40; }\n", "utf-8")
        (self.directory / "a.frag").write_text(
            '#version 450\n#include <q"é.glsl>\nvoid main() { int y; }\n', "utf-8")
        result = run_glspv("-c", "-I.", "-Wall", "-fdiagnostics-format=json", "a.frag",
                           "missing.frag", directory=self.directory)
        first, second = (json.loads(line)["diagnostics"] for line in result.stderr.splitlines())
        self.assertTrue(first[0]["file"].endswith('q"é.glsl'))
        self.assertEqual(first[0]["included_from"], [{"file": "a.frag", "line": 2}])
        self.assertEqual(first[0]["range"]["end"]["column"], 28)
        self.assertIn("cannot read 'missing.frag'", second[0]["message"])

    def test_a_line_directive_keeps_the_excerpt(self):
        result = self.compile_source("-Wall", source=SOURCE.replace("void", "#line 100\nvoid"))
        self.assertIn("  102 |     color = vec4(alpha);", result.stderr)

    def test_deep_calls_and_loops_are_analyzed(self):
        source = "#version 450\nfloat f0(float x) { return dFdx(x); }\n" + "".join(
            f"float f{i + 1}(float x) {{ return f{i}(x) + f{i}(x); }}\n" for i in range(2000))
        source += "void main() { float x = gl_FragCoord.x;" + "while (x > 0.0) " * 100
        result = self.compile_source("-Wall", "-fsyntax-only", source=source + "x = f2000(x); }")
        self.assertEqual(re.findall(r"\[-W(.*)\]", result.stderr), ["nonuniform-derivative"])


if __name__ == "__main__":
    unittest.main()
