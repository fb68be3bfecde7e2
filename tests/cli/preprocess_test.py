"""Preprocessed text for GL drivers, and the search for included files."""
import unittest

from sandbox import Sandbox


class Preprocess(Sandbox):
    files = {
        "src/main.vert": """#version 410
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_gpu_shader5 : enable
#include "lib/scale.glsl"
void main() { gl_Position = vec4(scale * FACTOR); }
#line 20 "renamed"
const float last = 1.0;
""",
        "src/lib/scale.glsl": "\nconst float scale = SCALE;\n",
        "src/stack.comp": '#version 450\n#include "lib/outer.glsl"\nvoid main() {}\n',
        "src/lib/outer.glsl": '#include "common.glsl"\n',
        "src/common.glsl": "const int beside_main = 1;\n",
        "other/common.glsl": "const int in_search_path = 1;\n",
    }

    def test_portable_text_has_no_include_extension_or_file_name(self):
        for flags in "-E -P", "-E --gl":
            text = self.expect_success(f"{flags} -DSCALE=2.0 -DFACTOR=3.0 src/main.vert")
            self.assertTrue(text.startswith(b"#version 410\n"))
            self.assertIn(b"#extension GL_ARB_gpu_shader5", text)
            self.assertNotRegex(text, b'GL_GOOGLE|"')
            self.expect_success("--gl --strict -fsyntax-only -fshader-stage=vert -", input=text)
        self.assertIn(b'#line 1 "src/lib/scale.glsl"', self.expect_success("-E src/main.vert"))

    def test_portable_text_keeps_line_numbers(self):
        for definition, location in ("-DFACTOR=1.0", b"1:2:"), ("-DSCALE=1.0", b"flat.vert:5:"):
            self.write_file("flat.vert", self.expect_success(f"-E -P {definition} src/main.vert"))
            errors = self.run_program("--gl -fsyntax-only flat.vert").stderr
            self.assertTrue(errors.startswith(location), errors)

    def test_validator_searches_the_include_stack(self):
        self.expect_success("-V -Iother src/stack.comp --depfile stack.d")
        self.assertIn(b"src/common.glsl", self.read_file("stack.d"))
        self.write_file("src/lib/common.glsl", "")
        self.expect_success("-V src/stack.comp --depfile stack.d")
        self.assertIn(b"src/lib/common.glsl", self.read_file("stack.d"))

    def test_glslc_searches_only_beside_the_includer(self):
        self.expect_failure("src/stack.comp", "'common.glsl' file not found")
        self.assertIn(b"in_search_path", self.expect_success("-E -Iother src/stack.comp"))


if __name__ == "__main__":
    unittest.main()
