"""Untrusted source: what --robust rejects or warns about, and what WebGL implies."""
import unittest

from sandbox import Sandbox

WEBGL = "--gl --gl-api=webgl2"
WEBGL_HEADER = "#version 300 es\nprecision highp float;\nuniform int n;\n"
REFERENCE = "layout(buffer_reference) buffer Data { int first; int values[]; };"
BUFFER = "layout(binding = 0) buffer Io { int v[64]; };"

# Extensions, stage, declarations, the body of main, and the warning with its line.
UNGUARDED = [
    ("EXT_buffer_reference", "comp", REFERENCE + "layout(push_constant) uniform P { Data d; };",
     "d.first = 1;", 3, "a non-null address in a reference to 'Data'"),
    ("EXT_buffer_reference", "comp", REFERENCE + "layout(push_constant) uniform P { Data d; };",
     "d.values[d.first] = 1;", 3, "an index into the unsized array 'd.values'"),
    ("EXT_buffer_reference", "comp", REFERENCE, "Data unset; unset.first = 1;", 3,
     "the initial value of the references in 'unset'"),
    ("EXT_nonuniform_qualifier", "comp", BUFFER + "layout(binding = 1) uniform isampler2D s[];",
     "v[0] = textureSize(s[v[1]], 0).x;", 3, "an index into the unsized array 's'"),
    ("KHR_cooperative_matrix KHR_memory_scope_semantics", "comp", BUFFER,
     "coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m; coopMatLoad(m, v, v[0], 8, 0);", 3,
     "the offsets and strides of a cooperative operation on 'm'"),
    ("NV_cooperative_vector", "comp", BUFFER, "coopvecNV<int, 8> c; coopVecLoadNV(c, v, v[0]);", 3,
     "the offsets and strides of a cooperative operation on 'c'"),
    ("ARM_tensors", "comp", BUFFER + "layout(binding = 1) uniform tensorARM<int, 1> t;",
     "tensorWriteARM(t, uint[](v[0]), 1);", 3, "coordinates in the tensor 't'"),
    ("QCOM_image_processing", "frag", "layout(binding = 0) uniform sampler2D s;",
     "textureBoxFilterQCOM(s, vec2(0), vec2(1));", 3, "the coordinates of image processing on 's'"),
    ("QCOM_tile_shading", "frag",
     "layout(set = 0, binding = 0, tile_attachmentQCOM, rgba32f) uniform image2D a;",
     "imageLoad(a, ivec2(0));", 3, "coordinates in the tile attachment 'a'"),
    ("EXT_descriptor_heap EXT_structured_descriptor_heap", "comp",
     "layout(heap_offset = 64) resourceheap H { int i; } h;", "", 2, "the heap_offset of 'h'"),
    ("EXT_spirv_intrinsics", "frag", "spirv_decorate(11, 23) in bool helper;", "", 2,
     "the SPIR-V intrinsics in the declaration of 'helper'"),
    ("EXT_spirv_intrinsics", "frag", "spirv_execution_mode(9);", "", 3,
     "the spirv_execution_mode of 'main'"),
]


class Unguarded(Sandbox):
    def write_shader(self, extensions, stage, declarations, body):
        """Returns the arguments that compile it. The declarations are on line 2, main on line 3."""
        directives = "".join(f"#extension GL_{name} : require\n" for name in extensions.split())
        self.write_file(
            f"s.{stage}",
            f"#version 460\n{directives}#line 2\n{declarations}\nvoid main() {{ {body} }}\n")
        return f"s.{stage} --target-env=vulkan1.3 -o /dev/null"

    def test_each_construct_has_a_located_warning(self):
        for *shader, line, construct in UNGUARDED:
            with self.subTest(construct):
                arguments = self.write_shader(*shader)
                self.expect_success(f"{arguments} -Werror")
                process = self.run_program(f"{arguments} --robust")
                self.assertEqual(process.returncode, 0, process.stderr)
                self.assertRegex(process.stderr.decode(),
                                 rf":{line}:\d+: warning: --robust cannot guard {construct}")
                self.expect_failure(f"{arguments} --robust -Werror", construct)

    def test_guarded_constructs_have_no_warning(self):
        arguments = self.write_shader(
            "", "comp", "layout(binding = 0) buffer B { int v[]; }; shared int s[4];",
            "int local[4]; v[v[0]] = local[v[1]] + s[v[2]];")
        self.expect_success(f"{arguments} --robust -Werror")

    def test_spirv_instruction_is_an_error(self):
        arguments = self.write_shader(
            "EXT_spirv_intrinsics", "comp",
            BUFFER + "spirv_instruction(id = 77) int extract(ivec4 vector, int index);",
            "v[0] = extract(ivec4(1), v[1]);")
        self.expect_success(arguments)
        for flag in "--robust", "--robust=zero -w":
            self.expect_failure(f"{arguments} {flag}", "does not allow spirv_instruction (id = 77)")


class Includes(Sandbox):
    files = {"shaders/local.h": "", "shaders/nested/parent.h": '#include "../local.h"\n',
             "library/shared.h": "", "library/escape.h": '#include "../private/data"\n',
             "private/data": "private_text\n", "shaders-private/data": "private_text\n"}

    def setUp(self):
        super().setUp()
        for link, target in {"shaders/outside": "../private", "shaders/data.h": "../private/data",
                             "shaders/alias.h": "local.h", "linked": "library"}.items():
            (self.directory / link).symlink_to(target)

    def write_includer(self, name):
        self.write_file("shaders/s.comp", f"#version 450\n#include {name}\nvoid main() {{}}\n")

    def test_files_inside_the_directories_are_included(self):
        for name in ('"local.h"', '"nested/parent.h"', '"alias.h"', "<shared.h>",
                     '"../library/shared.h"', f'"{self.directory}/shaders/local.h"'):
            with self.subTest(name):
                self.write_includer(name)
                self.expect_success("--robust -I linked/ shaders/s.comp")

    def test_files_outside_are_reported_as_missing(self):
        for name in ('"../private/data"', f'"{self.directory}/private/data"', "<../private/data>",
                     '"outside/data"', '"data.h"', '"../shaders-private/data"', "<escape.h>"):
            with self.subTest(name):
                self.write_includer(name)
                self.assertIn(b"private_text", self.expect_success("-E -I library shaders/s.comp"))
                for flags in "--robust", "--robust=zero -E":
                    self.expect_failure(f"{flags} -I library shaders/s.comp",
                                        "file not found inside")

    def test_standard_input_has_no_directory(self):
        source = b'#version 450\n#include "shaders/local.h"\nvoid main() {}\n'
        self.expect_failure("--robust -fshader-stage=comp -", "file not found inside", input=source)
        self.expect_success("--robust -fshader-stage=comp -I . -", input=source)


class WebGL(Sandbox):
    def test_implies_robust(self):
        self.write_file(
            "s.frag", WEBGL_HEADER + "uniform sampler2D t; uniform vec4 a[4]; out vec4 o;\n"
            "void main() { o = a[n] + texelFetch(t, ivec2(n), 0); }\n")
        assembly = self.compile_to_assembly(f"{WEBGL} s.frag")
        self.assertIn("UMin", assembly)
        self.assertIn("OpImageQuerySizeLod", assembly)
        self.assertEqual(assembly, self.compile_to_assembly(f"{WEBGL} --robust s.frag"))
        self.assertIn("UMin", self.compile_to_assembly(f"{WEBGL} --flush-nan s.frag"))
        self.assertNotIn("UMin", self.compile_to_assembly(f"{WEBGL} --robust=zero s.frag"))
        self.assertNotIn("UMin", self.compile_to_assembly("--gl --gl-api=es s.frag"))

    def test_module_size_is_independent_of_array_lengths(self):
        self.write_file(
            "s.vert", WEBGL_HEADER + "float global[LENGTH];\n"
            "void set(out float parameter[LENGTH]) { parameter[n] = 1.0; }\n"
            "void main() { for (int i = 0; i < n; i++) { float local[LENGTH];\n"
            "set(global); local[i] = 1.0; gl_Position.x += local[n] + global[n]; } }\n")
        sizes = [len(self.expect_success(f"{WEBGL} --validate -DLENGTH={length} s.vert -o -"))
                 for length in (100, 16000)]
        self.assertEqual(sizes[0], sizes[1])

    def test_total_private_memory_is_limited(self):
        for count in 256, 257:
            body = "".join(f"vec4 a{index}[4096];" for index in range(count))
            self.write_file(f"{count}.frag", f"{WEBGL_HEADER}void main() {{ {body} }}\n")
        self.expect_success(f"{WEBGL} -fsyntax-only 256.frag")
        self.expect_failure(f"{WEBGL} -fsyntax-only 257.frag",
                            "'a256' exceeds the limit of 16777216 bytes")


if __name__ == "__main__":
    unittest.main()
