"""The type tree in the JSON of --reflect."""
import json
import unittest

from sandbox import Sandbox

PREAMBLE = """#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
"""
LIGHTS = """struct Light { vec3 position; float range; mat2 basis; };
layout(binding = 2) uniform Scene { Light lights[1024]; Light sun; float unused; } scene;
"""


class TypeTree(Sandbox):
    files = {
        "lights.vert": PREAMBLE + LIGHTS + """layout(location = 3) in vec2 uv[2];
            float get_uncalled() { return scene.unused; }
            void main() { gl_Position = scene.lights[gl_VertexIndex].position.xyzz * uv[1].x; }""",
        "lights.frag": PREAMBLE + LIGHTS + """layout(location = 1) out vec4 color;
            void main() { Light light = scene.sun; color = vec4(light.range); }""",
        "gl.frag": """#version 430
            struct Light { vec3 color; float range; };
            layout(location = 5) uniform Light lights[1024];
            uniform sampler2D image;
            subroutine vec3 Shade();
            subroutine(Shade) vec3 get_color() { return lights[7].color; }
            subroutine uniform Shade shade;
            out vec4 color;
            void main() { color = texture(image, shade().xy); }""",
    }

    def reflect(self, arguments, form="tree"):
        form_flag = f"--reflect-form={form}" if form else ""
        self.expect_success(f"{arguments} {form_flag} --reflect out.json")
        self.reflection = json.loads(self.read_file("out.json"))
        self.types = self.reflection.get("types")
        return self.reflection

    def reflect_source(self, source, flags=""):
        self.write_file("a.comp", PREAMBLE + source)
        return self.reflect(f"a.comp --target-env=vulkan1.2 {flags}")

    def find_type(self, name):
        (found,) = [t for t in self.types if t["name"] == name and t["kind"] != "reference"]
        return found

    def get_members(self, name, key):
        return {member["name"]: member.get(key) for member in self.find_type(name)["members"]}

    def test_arrays_are_not_flattened(self):
        reflection = self.reflect("lights.vert")
        self.assertLess(len(self.read_file("out.json")), 4096)
        self.assertEqual((reflection["version"], reflection["uniforms"]), (1, []))
        scene, uv = reflection["variables"]
        self.assertEqual(scene, {
            "name": "Scene", "instance_name": "scene", "kind": "uniform", "descriptor": 0,
            "type": self.types.index(self.find_type("Scene")), "stages": ["vert"]})
        self.assertEqual((uv["location"], self.types[uv["type"]]["name"]), (3, "vec2[2]"))
        self.assertNotIn("stride", self.types[uv["type"]])
        self.assertEqual(self.find_type("Light[1024]"), {
            "name": "Light[1024]", "kind": "array", "size": 49152, "alignment": 16, "stride": 48,
            "length": 1024, "element": self.types.index(self.find_type("Light"))})
        self.assertEqual(self.get_members("Scene", "offset"),
                         {"lights": 0, "sun": 49152, "unused": 49200})

    def test_default_form_is_the_union_of_the_others(self):
        flat, tree = self.reflect("lights.vert", "flat"), self.reflect("lights.vert")
        self.assertNotIn("types", flat)
        self.assertEqual(len(flat["uniforms"]), 3 * 1025 + 1)
        self.assertEqual(self.reflect("lights.vert", None), {
            **flat, "form": "both", "types": tree["types"], "variables": tree["variables"]})

    def test_members_have_the_stages_that_access_them(self):
        self.reflect("--link lights.vert lights.frag -o out")
        self.assertEqual(self.get_members("Scene", "stages"),
                         {"lights": ["vert"], "sun": ["frag"], "unused": []})
        self.assertEqual(self.get_members("Light", "stages"),
                         {"position": ["vert", "frag"], "range": ["frag"], "basis": ["frag"]})

    def test_a_struct_has_an_entry_for_each_distinct_layout(self):
        self.reflect_source("""struct A { float f[2]; }; struct B { vec4 v; };
            layout(binding = 0, std140) buffer X { A a; B b; } x;
            layout(binding = 1, std430) buffer Y { A a; B b; } y[500];
            void main() {}""")
        self.assertEqual([t["size"] for t in self.types if t["name"] == "A"], [32, 8])
        self.assertEqual(self.find_type("B")["size"], 16)
        self.assertEqual([block["name"] for block in self.reflection["blocks"]], ["X", "Y"])

    def test_references_lead_to_their_blocks(self):
        self.reflect_source("""layout(buffer_reference) buffer Node;
            layout(buffer_reference, buffer_reference_align = 8) buffer Node { int i; Node next; };
            layout(buffer_reference, scalar) buffer Mesh { float scale; vec3 positions[]; };
            layout(push_constant) uniform Push { Node head; uvec2 address; };
            void main() { Mesh(address).positions[0].x = head.next.i; }""")
        reference = self.types[self.get_members("Push", "type")["head"]]
        self.assertEqual(reference, {
            "name": "Node", "kind": "reference", "size": 8, "alignment": 8, "target_alignment": 8,
            "element": self.types.index(self.find_type("Node"))})
        self.assertIs(self.types[self.get_members("Node", "type")["next"]], reference)
        self.assertEqual(self.get_members("Node", "stages"), {"i": ["comp"], "next": ["comp"]})
        self.assertEqual(self.get_members("Mesh", "stages"), {"scale": [], "positions": ["comp"]})
        self.assertEqual(self.get_members("Mesh", "offset"), {"scale": 0, "positions": 4})
        self.assertEqual(self.find_type("vec3[]")["stride"], 12)

    def test_a_long_chain_of_references_has_two_entries_for_each_block(self):
        count = 2000
        blocks = "".join(f"layout(buffer_reference) buffer N{i + 1} {{ N{i} next; }};\n"
                         for i in range(count))
        self.reflect_source(f"""layout(buffer_reference) buffer N0 {{ int i; }};
            {blocks} layout(push_constant) uniform Push {{ N{count} head; }};
            void main() {{}}""")
        self.assertEqual(len(self.types), 2 * (count + 1) + 2)

    def test_a_specialized_length_has_its_constant_id(self):
        self.reflect_source("""layout(constant_id = 9) const int n = 3;
            layout(binding = 0) buffer B { float f[n]; };
            void main() {}""")
        array = self.types[self.get_members("B", "type")["f"]]
        self.assertEqual((array["length"], array["specialized"], array["length_id"]), (3, True, 9))

    def test_loose_uniforms_are_members_of_the_default_block(self):
        self.reflect("--gl gl.frag")
        self.assertLess(len(self.read_file("out.json")), 5120)
        self.assertEqual(self.get_members("gl_DefaultUniformBlock", "location")["lights"], 5)
        self.assertEqual(self.get_members("Light", "stages"), {"color": ["frag"], "range": []})
        self.assertEqual(self.find_type("sampler2D")["kind"], "opaque")

    def test_a_program_binary_keeps_the_tree(self):
        saved = self.reflect("lights.vert --save-program=a.program")
        self.assertEqual(self.reflect("--load-program a.program -o out", None), saved)

    def test_conflicting_flags_are_rejected(self):
        self.expect_failure("-V -q --reflect-form=tree lights.vert", "-q cannot be combined")
        self.expect_failure("--reflect-form=list lights.vert", "list")


if __name__ == "__main__":
    unittest.main()
