"""--variants."""
import unittest

from sandbox import FILES, Sandbox

SCENE = """#version 450
#include "common.glsl"
layout(location = 0) out vec4 color;
#if MODE == 9
#extension GL_NO_such_thing : warn
#endif
void main() { color = vec4(SCALE * MODE); }
"""
HEADER = "glspv-variants 1\n"


class Variants(Sandbox):
    files = {**FILES, "scene.frag": SCENE,
             "common.glsl": "// " + "padding " * 40 + "\n#ifndef SCALE\n#define SCALE 2\n#endif\n"}

    def write_list(self, *lines):
        self.write_file("list", HEADER + "\n".join(lines) + "\n")

    def test_each_variant_matches_a_separate_run(self):
        lines = [f"-DMODE={mode} {flags}" for mode in range(6) for flags in ("", "-O", "-DSCALE=3")]
        self.write_list(*(f"{line} -o {index}.spv" for index, line in enumerate(lines)))
        expected = [self.expect_success(f"scene.frag -DMODE=7 {line} -o -") for line in lines]
        reports = set()
        for flags in "", "-j4":
            reports.add(self.expect_success(f"scene.frag -DMODE=7 --variants list {flags}"))
            for index, module in enumerate(expected):
                self.assertEqual(self.read_file(f"{index}.spv"), module)
                (self.directory / f"{index}.spv").unlink()
        distinct_count = len(set(expected))
        self.assertEqual(len(reports), 1)
        self.assertIn(f"18 variants: {distinct_count} distinct, {18 - distinct_count} identical",
                      reports.pop().decode())

    def test_identical_variants_are_reported(self):
        self.write_list("scene.frag -DMODE=1 -o a.spv", "a.vert -o b.spv",
                        "scene.frag -DMODE=2 -DSCALE=1 -o c.spv",
                        "scene.frag '-DMODE=(3 - 2)' -DUNUSED -o 'd e.spv'")
        self.assertEqual(self.expect_success("--variants=list").decode(),
                         "c.spv is identical to a.spv\nd e.spv is identical to a.spv\n"
                         "4 variants: 2 distinct, 2 identical, 0 failed\n")

    def test_depfiles_and_reflection(self):
        self.write_list("-DMODE=1 -o a.spv --reflect a.json", "-DMODE=2 -o b.spv -MF deps")
        self.expect_success("scene.frag -MD --variants list")
        self.assertEqual(self.read_file("a.spv.d"), b"a.spv: scene.frag common.glsl list\n")
        self.assertEqual(self.read_file("deps"), b"b.spv: scene.frag common.glsl list\n")
        self.assertIn(b'"color"', self.read_file("a.json"))

    def test_failing_variant_is_named_and_writes_nothing(self):
        self.write_file("b.spv", "old")
        self.write_list("-DMODE=1 -o a.spv", "", "-o b.spv", "-DMODE=9 -o c.spv",
                        "-DMODE=1 -o absent/d.spv")
        process = self.run_program("scene.frag --variants list -j2")
        self.assertEqual(process.returncode, 1)
        self.assertIn(b"list:4: the variant 'b.spv' failed", process.stderr)
        self.assertIn(b"list:5: the variant 'c.spv' has warnings", process.stderr)
        self.assertIn(b"cannot write 'absent/d.spv'", process.stderr)
        self.assertEqual(process.stdout, b"b.spv failed\nabsent/d.spv failed\n"
                                         b"4 variants: 2 distinct, 0 identical, 2 failed\n")
        self.assertEqual(self.read_file("b.spv"), b"old")
        self.assertLessEqual({"a.spv", "c.spv"}, self.list_files())

    def test_collisions_write_nothing(self):
        for output, message in (("./a.spv", "another output"), ("list", "the input 'list'"),
                                ("common.glsl", "the input"), ("scene.frag", "the input")):
            self.write_list("-DMODE=1 -o a.spv", f"-DMODE=2 -o {output}")
            self.expect_failure("scene.frag --variants list", message)

    def test_invalid_lines(self):
        for line, message in (
                ("a.frag", "a variant requires -o"), ("a.frag -o -", "a variant requires -o"),
                ("-o b.spv", "no input files"), ("a.frag a.vert -c -o b.spv", "cannot specify -o"),
                ("a.frag -o 'b.spv", "missing closing '"), ("a.frag -o b.spv --bad", "unknown"),
                ("a.frag -o b.spv -j2", "-j and --variants apply to the whole run"),
                ("a.frag -o b.spv --variants other", "-j and --variants apply to the whole run"),
                ("-fshader-stage=frag - -o b.spv", "a variant cannot read standard input")):
            self.write_list("a.frag -o a.spv", line)
            self.expect_failure("--variants list", f"list:3: {message}")
        self.expect_failure("--variants list -o a.spv", "-o cannot be combined with --variants")
        self.expect_failure("--variants absent", "cannot read 'absent'")

    def test_format_version(self):
        for text, message in (("", "must start with"), ("a.frag -o a.spv\n", "must start with"),
                              ("glspv-variants 2\n", "unsupported format version '2'"),
                              (HEADER.encode("utf-16"), "save it as UTF-8")):
            self.write_file("list", text)
            self.expect_failure("--variants list", message)
        self.write_file("list", HEADER)
        self.assertIn(b"0 variants", self.expect_success("--variants list"))

    def test_bom_crlf_comments_and_no_final_newline(self):
        self.write_file("list", "\ufeff# it's text\r\nglspv-variants 1\r\n \r\na.frag -o a.spv")
        self.expect_success("--variants list")
        self.assertEqual(self.read_file("a.spv"), self.expect_success("a.frag -o -"))


if __name__ == "__main__":
    unittest.main()
