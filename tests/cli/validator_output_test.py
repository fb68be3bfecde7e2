"""Diagnostics in glslangValidator's format, the reflection of -q, and the debug flags."""
import re
import unittest

from sandbox import FILES, GLSPV, MAGIC, Sandbox

BLOCKS = """#version 450
struct Light { vec4 color; float weights[2]; };
layout(binding = 0) uniform U { float idle; Light lights[2]; vec2 offsets[3]; } u;
layout(binding = 1) uniform Unused { float unused_member; };
layout(binding = 2, std140) buffer B { int count; int spare; Light items[]; };
layout(binding = 3) uniform sampler2D used_sampler;
layout(binding = 4) uniform sampler2D unused_sampler;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec2 unused_input;
layout(location = 0) out vec4 color;
void uncalled() { color.x = u.idle; }
vec4 sample_texture() { return texture(used_sampler, uv + u.offsets[2]); }
void main() { color = u.lights[1].color + items[count].color + sample_texture(); }
"""


class Diagnostics(Sandbox):
    def run_validator(self, arguments, **settings):
        program = self.directory / "glslangValidator"
        if not program.exists():
            program.symlink_to(GLSPV)
        return self.run_program(arguments, program=str(program), **settings)

    def test_diagnostics_go_to_standard_output(self):
        for arguments, prefix in (("bad.frag", b"ERROR: 0:2: "),
                                  ("--stdin -S frag", b"ERROR: 0:2: "),
                                  ("--error-column bad.frag", b"ERROR: 0:2:15: "),
                                  ("-V bad.frag", b"ERROR: bad.frag:2: "),
                                  ("warns.frag", b"WARNING: 0:2: ")):
            with self.subTest(arguments):
                process = self.run_validator(arguments, input=self.read_file("bad.frag"))
                self.assertIn(b"\n" + prefix, process.stdout)
                self.assertEqual(process.stderr, b"")
        self.assertEqual(self.run_validator("-s bad.frag").stdout, b"")

    def test_diagnostics_stay_out_of_captured_output(self):
        process = self.run_validator("-V --quiet -o /dev/stdout warns.frag")
        self.assertTrue(process.stdout.startswith(MAGIC))
        self.assertIn(b"WARNING: warns.frag:2: ", process.stderr)
        self.write_file("stops.frag", "#version 450\n#error stop\n")
        process = self.run_validator("-E stops.frag")
        self.assertEqual(process.stdout, b"")
        self.assertIn(b"ERROR: stops.frag:2: ", process.stderr)

    def test_own_name_keeps_its_format(self):
        self.expect_failure("-V bad.frag", "bad.frag:2:15: error: ", status=2)


class Query(Sandbox):
    files = {"blocks.frag": BLOCKS}

    def query_sections(self, flags):
        """Returns the stage mask of each entry, by name, for each of the six sections."""
        text = self.expect_success(f"--quiet -q {flags} blocks.frag").decode()
        return [{name: int(mask) for name, mask in re.findall(r"(\S+): .*stages (\d+)", section)}
                for section in text.split("reflection:")[1:]]

    def test_lists_only_used_entries(self):
        for flags in "-V", "-l":
            uniforms, blocks, _, _, inputs, outputs = self.query_sections(flags)
            self.assertCountEqual(
                uniforms, ["U.lights.color", "U.offsets", "count", "items.color", "used_sampler"])
            self.assertCountEqual(blocks, ["U", "B"])
            self.assertEqual((inputs, outputs), ({}, {"color": 16}))

    def test_array_suffixes(self):
        uniforms = self.query_sections(
            "-V --reflect-strict-array-suffix --reflect-basic-array-suffix")[0]
        self.assertCountEqual(uniforms, ["U.lights[1].color", "U.offsets[0]", "count",
                                         "items[0].color", "used_sampler"])

    def test_unused_members(self):
        uniforms = self.query_sections("-V --reflect-all-block-variables")[0]
        self.assertEqual([uniforms[name] for name in
                          ("U.idle", "U.lights[0].color", "U.lights[1].color", "spare")],
                         [0, 0, 16, 0])
        self.assertNotIn("unused_member", uniforms)
        uniforms = self.query_sections("-V --reflect-shared-std140-ubo")[0]
        self.assertEqual(("unused_member" in uniforms, "spare" in uniforms), (True, False))
        uniforms = self.query_sections("-V --reflect-shared-std140-ssbo")[0]
        self.assertEqual(("unused_member" in uniforms, "spare" in uniforms), (False, True))

    def test_separate_buffers(self):
        sections = self.query_sections("-V --reflect-separate-buffers")
        self.assertEqual([list(section) for section in sections[1:4]],
                         [["U"], ["count", "items.color"], ["B"]])

    def test_inputs(self):
        flags = "-V --reflect-intermediate-io --reflect-unwrap-io-blocks"
        self.assertCountEqual(self.query_sections(flags)[4], ["uv"])
        self.assertCountEqual(self.query_sections(f"{flags} --reflect-all-io-variables")[4],
                              ["uv", "unused_input"])


class ModuleFlags(Sandbox):
    files = {**FILES, "image.comp": "#version 450\nlayout(binding = 0, r32f) uniform image2D a;\n"
                                    "void main() { imageStore(a, ivec2(0), vec4(1)); }\n"}

    def test_nonsemantic_debug_source(self):
        for flags in "-gVS", "-gVS -g", "-g -gV":
            self.assertRegex(self.compile_to_assembly(f"{flags} a.frag"),
                             r"(?s)NonSemantic.Shader.DebugInfo.100.*void main")

    def test_file_name_without_text(self):
        for flags in "-V -H -gN", "-V -H -g -gN -O", "-S -o - -gN":
            text = self.expect_success(f"--validate -DA {flags} a.frag").decode()
            self.assertRegex(text, r'(?s)(%\w+) = OpString "a.frag".*OpSource GLSL 450 \1\n')
            self.assertNotIn("OpLine", text)
        self.assertNotIn(b"OpString", self.expect_success("-V -H -gN -g0 a.frag"))

    def test_file_name_of_each_linked_stage(self):
        self.write_file("b.frag", '#version 450\n#include "main.glsl"\n')
        self.write_file("main.glsl", "void main() {}\n")
        text = self.expect_success("-V -H -gN --lto a.vert b.frag").decode()
        self.assertEqual(re.findall(r'OpString "(.*)"', text), ["a.vert", "b.frag"])

    def test_no_storage_format_does_not_affect_glsl(self):
        self.assertIn(b" R32f", self.expect_success("-V -H --no-storage-format image.comp"))

    def test_long_stage_names(self):
        self.write_file("empty.glsl", "#version 460\nvoid main() {}\n")
        for name, model in (("raygen", "RayGeneration"), ("anyhit", "AnyHit"),
                            ("closest", "ClosestHit"), ("miss", "Miss"),
                            ("intersect", "Intersection"), ("callable", "Callable")):
            self.assertIn(f"OpEntryPoint {model}", self.compile_to_assembly(
                f"--target-env=vulkan1.2 -fshader-stage={name} empty.glsl"))


if __name__ == "__main__":
    unittest.main()
