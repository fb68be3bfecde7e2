"""The header of --reflect-header, compiled as C and as C++. CC names the compiler."""
import os
import pathlib
import subprocess
import unittest

from sandbox import FILES, Sandbox

LAYOUTS = pathlib.Path(__file__).resolve().parents[1] / "reflection/layouts.comp"
NAMES = """#version 450
struct delete { float new, new_, padding_12; vec2 uint32_t, a_delete; };
layout(binding = 0, std140) uniform typedef_ { delete first; float NULL, INT32_MAX, linux; };
layout(binding = 1, std430) buffer register { delete signed; float a_register_BINDING; };
layout(set = 2, binding = 4) uniform sampler2D auto[3];
layout(constant_id = 6) const int friend = 1;
layout(location = 2) in Varyings { vec2 private; layout(location = 5) vec2 throw; };
layout(location = 1) out vec4 char;
void main() {}
"""


class Header(Sandbox):
    files = {**FILES, "names.frag": NAMES}

    def expect_compiles(self, source):
        self.write_file("client.c", source)
        for standard in "c11", "gnu23", "c++11", "gnu++23":
            language = "c++" if "++" in standard else "c"
            process = subprocess.run(
                [os.environ.get("CC", "cc"), "-x", language, f"-std={standard}", "-fsyntax-only",
                 "-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "client.c"],
                cwd=self.directory, capture_output=True, text=True)
            self.assertEqual(process.returncode, 0, process.stderr)

    def test_headers_have_no_implicit_padding_and_can_be_included_together(self):
        self.expect_success(f"--target-env=vulkan1.2 {LAYOUTS} --reflect-header one.comp.h")
        self.expect_success(f"-V --target-env vulkan1.2 {LAYOUTS} --reflect-header 2.h")
        self.expect_compiles("""#include "one.comp.h"
            #include "one.comp.h"
            #include "2.h"
            static_assert(sizeof(one_comp_Scene) == sizeof(n2_Scene), "");
            static_assert(sizeof(one_comp_Light) == 64 && sizeof(one_comp_Light_2) == 48, "");
            """)

    def test_keywords_and_macros_are_renamed(self):
        self.expect_success("names.frag --reflect-header a.h")
        self.expect_compiles("""#include "a.h"
            static_assert(offsetof(a_delete, new_2) == 0 && offsetof(a_delete, new_) == 4, "");
            static_assert(offsetof(a_delete, padding_12) == 8, "");
            static_assert(offsetof(a_delete, uint32_t_) == 16, "");
            static_assert(offsetof(a_typedef_, linux_) == 40, "");
            static_assert(offsetof(a_register, a_register_BINDING) == 32, "");
            static_assert(a_register_BINDING == 1 && a_friend_CONSTANT_ID == 6, "");
            static_assert(a_auto_SET == 2 && a_auto_BINDING == 4 && a_auto_COUNT == 3, "");
            static_assert(a_char_LOCATION == 1 && a_Varyings_throw_LOCATION == 5, "");
            """)

    def test_the_prefix_can_be_set(self):
        self.assertIn(b" shader_uv_LOCATION ", self.expect_success("a.frag --reflect-header -"))
        header = self.expect_success("a.frag --reflect-header - --reflect-prefix ui")
        self.assertIn(b" ui_uv_LOCATION ", header)

    def test_each_variant_writes_its_own_files(self):
        self.write_file("list", "glspv-variants 1\n" + "".join(
            f"-o {name}.spv --reflect {name}.json --reflect-header {name}.h\n" for name in "xy"))
        self.expect_success("a.frag --variants list")
        self.assertIn(b" y_uv_LOCATION ", self.read_file("y.h"))
        self.assertEqual(self.read_file("x.json"), self.read_file("y.json"))

    def test_invalid_commands_write_nothing(self):
        self.expect_failure("bad.frag --reflect-header a.h", "missing")
        self.expect_failure("a.frag --reflect-header a.frag", "would replace the input")
        self.expect_failure("-c a.frag a.vert --reflect-header a.h", "exactly one input")
        self.expect_failure("-E a.frag --reflect-header a.h", "-E")
        self.expect_failure("a.frag --reflect-prefix a", "requires --reflect-header")
        self.expect_failure("a.frag --reflect-form=flat --reflect-header a.h", "=flat")
        self.expect_success("a.frag --reflect-form=flat --save-program=a.program")
        self.expect_failure("--load-program a.program -o out --reflect-header a.h", "type tree")


if __name__ == "__main__":
    unittest.main()
