"""Emulation of glslangValidator and glslc, and protection of the inputs and their directory."""
import os
import re
import signal
import subprocess
import time
import unittest

from sandbox import FILES, FRAGMENT, GLSPV, Sandbox

LIBRARY = """#version 450
#extension GL_ARB_gpu_shader_int64 : require
struct S { float a; vec2 b[2]; };
float gain = 2.0;
float elsewhere(float x, out int y);
uint64_t add(uint64_t a, uint64_t b) { return a + b; }
void bump(inout int n) { n += 7; }
float pick(int x) { return 1.0; }
float pick(vec2 x) { return x.y; }
float f(const float x, inout S s, mat2x3 m, uint u[2], sampler2D t) {
    int y;
    s.a = elsewhere(x, y) * gain + textureLod(t, s.b[1], 0.0).x;
    return float(y) + m[1].z;
}
"""

RESOURCES = """#version 450
layout(binding = 1) uniform A { vec4 a; };
layout(set = 2, binding = 1) uniform B { vec4 b; };
layout(location = 0) out vec4 colour;
void main() { colour = a + b; }
"""

LOOSE = """#version 450
uniform vec4 tint;
layout(binding = 2) uniform atomic_uint hits;
layout(binding = 5) uniform Own { float own[2]; };
layout(location = 0) out vec4 colour;
void main() { colour = tint * own[1] * float(atomicCounterIncrement(hits)); }
"""

LAYERS = """#version 450
struct Layer { sampler2D image; float weight; };
uniform float before;
uniform Layer layers[3];
uniform float after;
out vec4 colour;
vec4 shade(Layer layer) { return layer.weight * texture(layer.image, vec2(before, after)); }
void main() { colour = vec4(0); for (int i = 0; i < 3; i++) colour += shade(layers[i]); }
"""


class Validator(Sandbox):
    files = {**FILES, "library.comp": LIBRARY, "resources.frag": RESOURCES, "loose.frag": LOOSE,
             "layers.frag": LAYERS}

    def disassemble_module(self, arguments):
        text = self.expect_success(f"{arguments} --quiet --spirv-val --spirv-dis").decode()
        return re.sub(" +", " ", text)

    def expect_patterns(self, arguments, *patterns):
        text = self.disassemble_module(arguments)
        for substring in patterns:
            self.assertRegex(text, substring)
        return text

    def create_alias(self, name):
        (self.directory / name).symlink_to(GLSPV)
        return str(self.directory / name)

    def test_invert_y_negates_the_position(self):
        self.assertNotIn("OpFNegate", self.disassemble_module("-V a.vert"))
        self.expect_patterns("-V a.vert --invert-y", "OpFNegate")

    def test_an_output_never_replaces_an_input(self):
        self.write_file("b.frag", '#version 450\n#include "b.h"\n')
        self.write_file("b.h", "void main() {}\n")
        (self.directory / "link").symlink_to("a.frag")
        for arguments in ("a.frag -o ./a.frag", "-E a.frag -o link", "a.frag --reflect a.frag",
                          "-V a.frag -o a.frag", "b.frag -o b.h", "-V a.frag --depfile a.frag"):
            self.expect_failure(arguments, "would replace the input")
        self.assertEqual(self.read_file("a.frag").decode(), FRAGMENT)

    def test_upper_case_extension(self):
        self.write_file("PBR.FRAG", FRAGMENT)
        self.assertIn("OpEntryPoint Fragment", self.compile_to_assembly("PBR.FRAG"))

    def test_interrupted_run_leaves_no_files(self):
        os.mkfifo(self.directory / "pipe")  # with no reader, so the run stops before it renames
        before = self.list_files()
        for number in signal.SIGTERM, signal.SIGUSR1:
            with subprocess.Popen([GLSPV, "a.frag", "--reflect", "pipe"],
                                  cwd=self.directory) as run:
                while self.list_files() == before and run.poll() is None:
                    time.sleep(0.005)
                run.send_signal(number)
                self.assertEqual(run.wait(), -number)
            self.assertEqual(self.list_files(), before)

    def test_names_and_versions(self):
        for name in "glslang", "glslangValidator":
            program = self.create_alias(name)
            version = self.expect_success("--version", program=program).decode()
            self.assertRegex(version.split(":")[2], r"^16\.7\.0\n")
            self.assertIn("glspv", version)
            self.assertEqual(self.expect_success("a.frag", program=program), b"")
            self.assertEqual(self.run_program("bad.frag", program=program).returncode, 2)
        program = self.create_alias("glslc")
        self.assertRegex(self.expect_success("--version", program=program), rb"^shaderc v2026.5 ")
        self.expect_failure("-V a.frag", "unknown", program=program)

    def test_checking_writes_nothing(self):
        before = self.list_files()
        self.expect_success(
            "-l --stdin -S vert", input=b"#version 120\nuniform vec4 v;\n"
            b"void main() { gl_Position = v; }\n")
        self.assertEqual(self.list_files(), before)
        self.expect_success("--stdin -S comp", input=b"#version 450\n")
        self.expect_success("-l --stdin -S comp", input=b"#version 450\nvoid main() {}\n")
        self.expect_failure("-l --stdin -S comp", "entry point", status=3, input=b"#version 450\n")
        self.expect_failure("-l bad.frag", "missing", status=2)
        self.expect_failure("-l a.frag -o a.spv", "need -V")

    def test_status_distinguishes_link_and_compile_errors(self):
        self.write_file("calls.frag", "#version 450\nvoid f();\nvoid main() { f(); }\n")
        self.write_file(
            "double.comp", "#version 450\nlayout(binding = 0) buffer B { double d; };\n"
            "void main() { d++; }\n")
        self.expect_failure("-V calls.frag", "no definition", status=3)
        self.expect_failure("-V a.frag warns.frag", "main", status=3)
        self.expect_failure("-V double.comp --device-lacks=shaderFloat64", "shaderFloat64",
                            status=2)

    def test_no_link(self):
        for flags in "-V", "-G", "-V -g", "-V -gV", "--target-env vulkan1.3":
            text = self.expect_patterns(
                f"{flags} --no-link library.comp", "OpCapability Linkage", '"add" Export',
                '"elsewhere" Import', r'"pick\(vf2;" Export', r'OpName \S+ "add\(u641;u641;"',
                r"OpStore %\w+ %\w+", re.escape('"f(f1;struct-S-f1-vf2[2]1;mf23;u1[2];s21;"'),
                r"OpTypeFunction %ulong %_ptr_Function_ulong %_ptr_Function_ulong")
            self.assertNotIn("OpEntryPoint", text)
            self.assertIn("%int_7", text)
            self.assertIn("Private %float_2", text)
        self.expect_patterns("-V -O --no-link a.frag", '"main" Export')
        self.write_file(
            "lock.frag", "#version 450\n"
            "#extension GL_ARB_fragment_shader_interlock : require\n"
            "void main() { beginInvocationInterlockARB(); endInvocationInterlockARB(); }\n")
        self.expect_patterns("-V --no-link lock.frag", "OpCapability FragmentShaderPixelInterlock")
        self.write_file("late.frag", FRAGMENT + "vec2 twice = uv * 2.0;\n")
        self.expect_failure("-V --no-link late.frag", "late.frag:5", status=2)

    def test_keep_uncalled(self):
        self.write_file("spare.frag", FRAGMENT + "float spare(float x) { return x * uv.x; }\n")
        self.expect_patterns("-V --keep-uncalled spare.frag", r'"spare\(f1;"', "OpFMul",
                             "OpEntryPoint")
        self.assertNotIn("spare", self.disassemble_module("-V spare.frag"))

    def test_across_stages(self):
        self.write_file("blind.frag", "#version 450\nvoid main() {}\n")
        self.expect_patterns("-V a.vert blind.frag", "%uv Location")
        self.assertNotIn("%uv Location", self.disassemble_module("-V --lto a.vert blind.frag"))
        self.write_file("other.frag", FRAGMENT.replace("in vec2", "flat in ivec2"))
        self.expect_success("-V a.vert other.frag")
        self.expect_success("-V --validate-io a.vert a.frag")
        self.expect_failure("-V --validate-io a.vert other.frag", "uv", status=3)

    def test_absolute_path(self):
        self.expect_failure("-V --absolute-path bad.frag", f"{self.directory.resolve()}/bad.frag:2",
                            status=2)

    def test_relaxed_errors(self):
        self.write_file(
            "es.frag", "#version 310 es\nlayout(location = 0) in vec4 v;\nvec4 g = v;\n"
            "layout(location = 0) out vec4 c;\nvoid main() { c = g; }\n")
        self.expect_failure("-V es.frag", "precision", status=2)
        self.expect_patterns("-V -r es.frag", "%c RelaxedPrecision")

    def test_query_and_preprocess(self):
        self.assertEqual(self.expect_success("-V -q resources.frag"),
                         self.expect_success("-V -q resources.frag", program="glslangValidator"))
        self.assertIn(
            b"vec2 st",
            self.expect_success("-E -Duv=st a.frag", program=self.create_alias("glslang")))

    def test_sets_and_bases(self):
        self.expect_patterns("-V resources.frag --sub 10 --sub frag 20 2", "Binding 11",
                             "Binding 21")
        self.expect_patterns("-V resources.frag --rsb 4 --sub 30 4", "DescriptorSet 4",
                             "DescriptorSet 2", "Binding 31")
        self.expect_patterns("-V resources.frag --rsb vert 4", "DescriptorSet 0")
        self.write_file("gl.vert",
                        "#version 450\nuniform vec4 v;\nvoid main() { gl_Position = v; }\n")
        self.expect_patterns("-G --aml --uniform-base 9 gl.vert", "%v Location 9")

    def test_relaxed_blocks(self):
        self.expect_patterns("-V -R loose.frag --sdub Globals 3 7 --sacb Counters 4", '"Globals"',
                             '"Counters_2"', "DescriptorSet 3", "Binding 7", "DescriptorSet 4")
        self.expect_patterns(
            "-V -R loose.frag --set-block-backing gl_DefaultUniformBlock push_constant "
            "--set-block-backing Own buffer", "%_ptr_PushConstant_gl_DefaultUniformBlock",
            "%Own BufferBlock", "ArrayStride 4")

    def test_relaxed_stages_share_the_default_block(self):
        self.write_file(
            "r.vert", "#version 450\nuniform mat4 mvp; uniform vec4 tint;\n"
            "void main() { gl_Position = mvp * tint; }\n")
        self.write_file(
            "r.frag", "#version 450\nuniform vec4 color; uniform vec4 tint; out vec4 o;\n"
            "void main() { o = color * tint; }\n")
        self.write_file("r.comp", "#version 450\nuniform int count;\nvoid main() {}\n")
        text = self.expect_success("-V -R --amb --aml --spirv-dis r.frag r.comp r.vert").decode()
        for index, name, offset in (0, "mvp", 0), (1, "tint", 64), (2, "color", 80):
            self.assertEqual(text.count(f'%gl_DefaultUniformBlock {index} "{name}"'), 2)
            if index:
                self.assertEqual(text.count(f"%gl_DefaultUniformBlock {index} Offset {offset}"), 2)
        self.assertEqual(text.count('%gl_DefaultUniformBlock 0 "count"'), 1)

    def test_relaxed_samplers_in_structs(self):
        self.expect_patterns("-V -R --aml --amb layers.frag", '"layers.image"', '1 "layers"',
                             "1 Offset 16", "2 Offset 64")
        self.expect_failure("-V -R --aml --sdub U 0 0 layers.frag", "binding", status=2)


if __name__ == "__main__":
    unittest.main()
