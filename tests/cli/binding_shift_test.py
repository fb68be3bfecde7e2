"""Binding shifts for each kind of resource, and the locations of -u."""
import re
import unittest

from sandbox import Sandbox

RESOURCES = """#version 460
#extension GL_EXT_ray_query : require
layout(binding = 1) uniform sampler2D combined;
layout(binding = 2) uniform texture2D separate;
layout(binding = 3) uniform U { float value; } block;
layout(binding = 4) uniform accelerationStructureEXT scene;
layout(binding = 5, r32f) uniform image2D image;
layout(binding = 6, r32f) readonly uniform image2D readonly_image;
layout(binding = 7) buffer W { float value; } storage;
layout(binding = 8) readonly buffer R { float value; } readonly_storage;
layout(set = 1, binding = 1) uniform sampler2D second_set;
void main() {}
"""

UNBOUND = """#version 450
uniform sampler2D first, second;
uniform U { vec2 uv; } block;
layout(location = 0) out vec4 color;
void main() { color = texture(first, block.uv) + texture(second, block.uv); }
"""

LOOSE = """#version 450
uniform vec4 a;
uniform vec4 b[2];
layout(location = 9) uniform vec4 c;
void main() { gl_Position = a + b[1] + c; }
"""


class BindingShifts(Sandbox):
    files = {"all.comp": RESOURCES, "unbound.frag": UNBOUND, "loose.vert": LOOSE}

    def expect_decorations(self, arguments, decoration="Binding", **expected):
        text = self.expect_success(f"--validate {arguments}").decode()
        actual = dict(re.findall(rf"OpDecorate %(\w+) {decoration} (\d+)", text))
        self.assertEqual({name: int(actual[name]) for name in expected}, expected)

    def test_specific_shift_takes_precedence_in_either_order(self):
        command = "--target-env vulkan1.2 -H all.comp"
        self.expect_decorations(f"{command} --stb 10 --sub 20", combined=11, scene=24)
        for shifts in "--stb 10 --sub 20 --scsb 30 --sab 0", "--scsb 30 --sab 0 --stb 10 --sub 20":
            self.expect_decorations(f"{command} {shifts}", combined=31, separate=12, block=23,
                                    scene=4)
        self.expect_decorations(f"{command} --stb 10 --scsb 50 1", combined=11, second_set=51)
        self.expect_decorations(f"{command} --stb 10 --scsb frag 50", combined=11)

    def test_hlsl_io_mapping(self):
        command = ("--target-env=vulkan1.2 -S -o - all.comp -fuav-binding-base 100 "
                   "-ftexture-binding-base 200 -fimage-binding-base 300 -fssbo-binding-base 400")
        self.expect_decorations(command, image=305, readonly_image=306, storage=407,
                                readonly_storage=408)
        self.expect_decorations(f"{command} -fhlsl-iomap", image=105, readonly_image=6,
                                storage=107, readonly_storage=208, separate=202)
        self.expect_decorations("--target-env vulkan1.2 -H all.comp --hlsl-iomap --suavb 50",
                                image=55, storage=57)

    def test_bindings_per_resource_type(self):
        self.expect_decorations("-V -H --amb unbound.frag", first=0, second=1, block=2)
        for flags in "", "--lto":
            self.expect_decorations(
                f"-V -H --amb --bindings-per-resource-type {flags} unbound.frag", first=0,
                second=1, block=0)
        text = self.expect_success("-V -q --amb --bindings-per-resource-type unbound.frag").decode()
        self.assertEqual(dict(re.findall(r"(?m)^(first|second|U): .*binding (-?\d+)", text)),
                         {"first": "0", "second": "1", "U": "0"})

    def test_uniform_locations(self):
        for flags in "", "--lto":
            command = f"-G -H --aml {flags} loose.vert"
            self.expect_decorations(f"{command} -ub:5 -ub:0 -uc:3 -uabsent:7", "Location", a=2,
                                    b=0, c=9)
            self.assertIn(b"'b' and 'c' have overlapping",
                          self.run_program(f"{command} -ub:8").stderr)
        self.expect_failure("-G --aml loose.vert -ub", "expected NAME:LOCATION")
        self.expect_failure("-G --aml loose.vert -ub:4294967295", "4294967295")


if __name__ == "__main__":
    unittest.main()
