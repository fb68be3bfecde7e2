"""Each flag that glslc and glslangValidator lack reaches the library, and is documented."""
import json
import struct
import unittest

from sandbox import FILES, MAGIC, Sandbox


class Options(Sandbox):
    files = {
        **FILES,
        "discards.frag": """#version 450
layout(binding = 0) buffer B { int n; };
void main() { if (gl_FragCoord.x > 1.0) discard; n = 1; }
""",
        "subgroup.frag": """#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 0) out float c;
void main() { c = subgroupAdd(gl_FragCoord.x); }
""",
        "needs.comp": """#version 450
#extension GL_EXT_shader_realtime_clock : require
layout(binding = 0) buffer B { double d; };
void main() { d += clockRealtime2x32EXT().x; }
""",
        "gl.vert": """#version 150 compatibility
in vec4 position;
out vec2 uv;
out float unread;
uniform float scale;
void main() {
    gl_Position = position * scale * gl_DepthRange.far + gl_VertexID + gl_InstanceID;
    gl_FrontColor = gl_BackColor = position;
    uv = position.xy;
    unread = scale;
}
""",
        "gl.frag": """#version 400 compatibility
in vec2 uv;
void main() { gl_FragColor = uv.xyxy * gl_Color * gl_FragCoord * gl_NumSamples; }
""",
        "named.frag": "#version 330\nout vec4 c;\nvoid main() { c = vec4(1); }\n",
    }

    def test_flags_affect_assembly(self):
        for flag, arguments, substring in [
            ("-g", "a.frag", "OpLine"),
            ("-gV", "a.frag", "NonSemantic.Shader.DebugInfo.100"),
            ("--target-env=vulkan1.4", "a.frag", "Version: 1.6"),
            ("--negate-y", "a.vert", "OpFNegate"),
            ("-finvert-y", "a.vert", "OpFNegate"),
            ("--vulkan-memory-model", "a.frag --target-env=vulkan1.2", "Logical Vulkan"),
            ("--discard=kill", "discards.frag --target-env=vulkan1.3", "OpKill"),
            ("--discard terminate", "discards.frag", "OpTerminateInvocation"),
            ("--discard=demote", "discards.frag", "OpDemoteToHelperInvocation"),
            ("--discard=deferred", "discards.frag --target-env=vulkan1.3", "OpKill"),
            ("--exclude-helpers", "subgroup.frag --target-env=vulkan1.1", "HelperInvocation"),
            ("--gl-descriptor-set=3", "--gl gl.vert", "DescriptorSet 3"),
            ("--gl-frag-color-count=3", "--gl gl.frag", "Location 2"),
            ("--bind-attribute position=7", "--gl gl.vert", "%position Location 7"),
            ("--bind-output c=0,1", "--gl named.frag", "%c Index 1"),
            ("--feedback=unread,uv", "--gl gl.vert", "XfbStride 12"),
            ("--gl-feedback-storage", "--gl gl.vert --feedback=uv", "gl_FeedbackBuffer_0"),
            ("--feedback-separate", "--gl gl.vert --feedback=unread,uv", "XfbBuffer 1"),
        ]:
            with self.subTest(flag):
                self.assertNotIn(substring, self.compile_to_assembly(arguments))
                self.assertIn(substring, self.compile_to_assembly(f"{arguments} {flag}"))

    def test_name_stripping_and_hashing(self):
        self.assertIn('"colour"', self.compile_to_assembly("a.frag"))
        self.assertNotIn("OpName", self.compile_to_assembly("a.frag --strip"))
        hashed = self.compile_to_assembly("a.frag --hash-names")
        self.assertIn("OpName", hashed)
        self.assertNotIn("colour", hashed)

    def test_each_gl_convention_changes_program(self):
        programs = {}
        for flags in ["", "--gl-remap-depth", "--gl-flip-y", "--gl-pre-rotation", "--gl-draw-ids",
                      "--gl-depth-range", "--gl-num-samples", "--gl-point-size", "--gl-alpha-test",
                      "--gl-clip-mask --gl-clip-position", "--gl-two-sided-color",
                      "--gl-clamp-vertex-color", "--gl-flat-color", "--keep-unread-outputs",
                      "--gl-flip-y --gl-state-offset=16"]:
            self.expect_success(f"--gl --link --validate gl.vert gl.frag {flags}")
            program = self.read_file("vert.spv"), self.read_file("frag.spv")
            self.assertEqual(programs.setdefault(program, flags), flags)
        self.assertEqual(
            self.compile_to_assembly("--gl gl.vert --gl-remap-depth --gl-not-last-stage"),
            self.compile_to_assembly("--gl gl.vert"))

    def test_gl_api_and_extension_flags(self):
        self.write_file(
            "d.frag", "#version 100\n#extension GL_EXT_frag_depth : require\n"
            "void main() { gl_FragDepthEXT = 0.5; }\n")
        self.expect_success(
            "--gl d.frag --gl-api=webgl1 --gl-extensions=GL_other,GL_EXT_frag_depth")
        self.expect_failure("--gl d.frag --gl-api=webgl2", "extension not supported")
        self.expect_failure("--gl d.frag --gl-extensions=,", "extension not supported")
        self.expect_failure(
            "--gl d.frag --gl-api=core --gl-max-version=330 --gl-extensions=GL_other",
            "GL_ARB_ES2_compatibility")

    def test_link_and_reflect(self):
        self.write_file(
            "open.vert", "#version 450\nin vec4 p; out vec2 uv; uniform U { vec2 v; };\n"
            "void main() { uv = v; gl_Position = p; }\n")
        self.expect_success(
            "--link a.frag open.vert -o program --reflect program/all.json --validate")
        self.assertEqual(self.read_file("program/vert.spv")[:4], MAGIC)
        self.assertEqual(self.read_file("program/frag.spv")[:4], MAGIC)
        self.assertIn("version", json.loads(self.read_file("program/all.json")))
        self.expect_success("--link -S a.frag a.vert -o program")
        self.assertIn(b"OpEntryPoint Vertex", self.read_file("program/vert.spvasm"))
        self.assertIn(b'"colour"', self.expect_success("a.frag --reflect=-"))
        self.expect_failure("--gl --link gl.vert gl.frag --varying-locations=1", "location")

    def test_programs_are_saved_loaded_and_joined(self):
        self.expect_success("--gl --link gl.vert gl.frag -o first --reflect first.json"
                            " --save-program all --program-key=k")
        self.expect_success("--load-program all --program-key=k -o second --reflect second.json")
        for name in "/vert.spv", "/frag.spv", ".json":
            self.assertEqual(self.read_file("first" + name), self.read_file("second" + name))
        self.expect_failure("--load-program all -o third", "another key")
        self.expect_failure("--load-program gl.vert -o third", "not a program binary")
        self.expect_failure("--load-program all all --program-key=k -o third", "separable")

        for stage in "vert", "frag":
            self.expect_success(f"--gl --gl-separable gl.{stage} --save-program {stage}.program")
        self.expect_success(
            "--load-program frag.program vert.program --validate -o joined --reflect j")
        self.assertEqual(json.loads(self.read_file("j"))["stages"], ["vert", "frag"])
        self.assertEqual(self.read_file("joined/frag.spv")[:4], MAGIC)

    def test_device_profile(self):
        requirements = self.expect_success("needs.comp --print-features").decode().splitlines()
        self.assertIn("comp feature shaderFloat64", requirements)
        self.assertIn("comp extension VK_KHR_shader_clock", requirements)
        self.assertIn(b"shaderFloat64\n", self.expect_success("--show-features"))
        features = ",".join(line.split()[2] for line in requirements if " feature " in line)
        self.expect_success(f"needs.comp --device-has={features}")
        self.expect_success("needs.comp --device-lacks=shaderInt8,shaderInt16")
        self.expect_failure("needs.comp --device-lacks=shaderFloat64", "shaderFloat64")
        self.expect_failure("needs.comp --device-has=", "needs.comp:")

    def test_check_and_robust_flags(self):
        self.write_file("loop.frag", """#version 450
layout(binding = 0) uniform sampler2D pictures[4];
layout(binding = 1) uniform U { int n; vec2 v[4]; };
layout(location = 0) out vec4 c;
void main() { for (int i = 0; i < n; i++) c += texture(pictures[i], sqrt(v[i])); }
""")
        modules = {}
        for flags in ["", "--robust", "--robust=zero", "--flush-nan", "--max-iterations=9",
                      "--check=bounds", "--check=descriptors", "--check=nan", "--check=nan-all",
                      "--check=math", "--check=math,nan", "--check=math --check-reports=9",
                      "--check=descriptors --check-heap=0,1"]:
            self.assertEqual(
                modules.setdefault(self.compile_to_assembly(f"loop.frag {flags}"), flags), flags)
        self.assertIn("DescriptorSet 3", self.compile_to_assembly("loop.frag --check=all"))
        self.assertIn("Binding 9",
                      self.compile_to_assembly("loop.frag --check=all --check-buffer=0,9"))

    def test_tables_and_decoding(self):
        before = self.list_files()
        self.expect_success("a.frag --check=nan -o /dev/null")
        self.expect_success("-V a.frag --check=nan --check-table=table.json")
        self.expect_success("a.frag --check=nan")
        self.assertEqual(self.list_files() - before,
                         {"frag.spv", "table.json", "a.spv", "a.spv.sites.json"})
        self.write_file("clean", bytes(4096))
        self.write_file("lossy", struct.pack("<III", 1, 0, 7).ljust(4096, b"\0"))
        self.assertEqual(self.expect_success("--decode table.json a.spv.sites.json clean"), b"")
        lossy = self.run_program("--decode table.json lossy")
        self.assertEqual(lossy.returncode, 1)
        self.assertIn(b"7", lossy.stdout)
        self.expect_failure("--decode a.frag clean", "table")

    def test_limits(self):
        self.write_file("inner.h", "const float table[8] = float[](1, 2, 3, 4, 5, 6, 7, 8);\n")
        self.write_file("outer.h", '#include "inner.h"\n')
        self.write_file(
            "deep.frag", '#version 450\n#include "outer.h"\nfloat c;'
            "\nvoid main() { {{{{ c = table[int(c)] + c + c + c + c + c + c; }}}} }\n")
        for flag in ["source-bytes", "include-depth", "tokens", "nesting-depth",
                     "expression-depth", "object-scalars"]:
            with self.subTest(flag):
                self.expect_failure(f"deep.frag --max-{flag}=1", "limit")
                self.expect_success(f"deep.frag --max-{flag}=1000")

    def test_newer_flags_of_glslang_validator(self):
        self.write_file("preamble.frag", "#version 450\nvoid main() { c = ONE; }\n")
        printed = self.expect_success(
            "-V preamble.frag '-Pfloat c;' --P '#define ONE 1.0' -H --quiet")
        self.assertIn(b"OpEntryPoint Fragment", printed)
        self.assertIn(b"DebugInfo.100", self.expect_success("-H a.frag -gV"))
        self.assertNotIn(b"OpName", self.expect_success("-H a.frag -g -g0"))

    def test_invalid_arguments_are_rejected(self):
        self.write_file("a.hlsl", "void main() {}\n")
        for arguments, substring in [
            ("a.hlsl", "HLSL is not supported"),
            ("-x hlsl a.frag", "HLSL is not supported"),
            ("-V -D a.frag", "HLSL is not supported"),
            ("-V a.frag --sdub U 1 2", "relaxed rules"),
            ("-V a.frag a.vert --reflect r.json", "one stage"),
            ("a.frag --discard=never", "kill|terminate|demote|deferred"),
            ("a.frag --device-has=shaderInt65", "shaderInt65"),
            ("a.frag --device-has=shaderInt64 --device-lacks=shaderInt8", "combined"),
            ("a.frag --gl-flip-y", "need --gl"),
            ("a.vert --feedback=uv", "need --link or --gl"),
            ("--gl gl.vert --bind-attribute position", "NAME=LOCATION"),
            ("--gl gl.vert --target-env=opengl", "Vulkan"),
            ("gl.vert", "--gl"),
            ("--link a.vert -E", "cannot be combined"),
            ("--link a.vert -o -", "directory"),
            ("--link a.vert -MD", "-MF"),
            ("-c a.vert a.frag --reflect r.json", "one input"),
            ("a.frag --check=bounds,all,wrong", "'wrong'"),
            ("a.frag --check=", "expected bounds|"),
            ("a.frag --check=all --check-buffer=1", "SET,BINDING"),
            ("a.frag --check-buffer=0,0", "need --check"),
            ("a.frag --check=nan --check-heap=1,1", "descriptors"),
            ("-c a.frag a.vert --check=all --check-table=t.json", "one module"),
            ("a.frag --robust=very", "clamp|zero"),
            ("--decode a.frag", "report buffer"),
            ("a.frag --max-tokens=4294967296", "expected a number"),
            ("a.frag --validate=yes", "unknown"),
            ("a.frag -o ''", "empty"),
        ]:
            with self.subTest(arguments):
                self.expect_failure(arguments, substring)

    def test_version(self):
        self.assertRegex(self.expect_success("--version"), rb"^glspv \d+\.\d+\.\d+\n$")


class RoundedLiterals(Sandbox):
    def write_shader(self, statement):
        self.write_file(
            "s.comp", "#version 450\nlayout(binding = 0) buffer B { double d; float f; };\n"
            f"void set(double x) {{ d = x; }}\nvoid main() {{ {statement}; }}\n")

    def test_conversion_to_double_warns(self):
        for statement in ("d = 3.141592653589793", "d = -0.1", "d *= 0.1f", "d = d + 2.0 * 0.1",
                          "set(0.1)", "d = double(0.1)", "d = dvec2(f, 0.1).y", "d = max(d, 1e-3)",
                          "dvec2 v = vec2(0.1)", "double a[] = {1.0, 0.1}", "d = f > 0 ? d : 0.1"):
            with self.subTest(statement):
                self.write_shader(statement)
                self.expect_failure("-Werror s.comp", "add the suffix 'lf'")

    def test_exact_or_single_precision_values_do_not_warn(self):
        self.write_shader("d = 0.5 + 1e9; d = 0.1lf; f = 0.1; d = f * 0.1; d = int(2.1);"
                          "const float tenth = 0.1; d = tenth")
        self.expect_success("-Werror s.comp")


if __name__ == "__main__":
    unittest.main()
