"""Checks the features and extensions that modules list against Vulkan's valid usage rules.

Usage: features_test.py GLSPV
"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COMPILER = str(Path(sys.argv.pop(1)).resolve())
V11, V12, V13 = (f"--target-env=vulkan1.{minor}" for minor in (1, 2, 3))
MESH = "GL_EXT_mesh_shader"
TRIANGLES = "layout(triangles, max_vertices = 3, max_primitives = 1) out;"
RATE = "GL_EXT_fragment_shading_rate"
BUFFER = "layout(binding = 0) {} buffer B {{ vec4 v; }};"
IMAGE = "layout(binding = 0) {} uniform image2D i;"
FORMATLESS = "GL_EXT_shader_image_load_formatted"
READ, WRITE = (f"shaderStorageImage{access}WithoutFormat" for access in ("Read", "Write"))

# The stage, flags, GLSL extensions, declarations, the body of main, and the whole list.
CASES = [
    ("task", V13, MESH, "", "EmitMeshTasksEXT(1, 1, 1);",
     "meshShader taskShader VK_EXT_mesh_shader"),
    ("comp", f"{V11} --target-spv=spv1.4", "", "", "", "VK_KHR_spirv_1_4"),
    ("vert", f"{V12} --target-spv=spv1.4", "GL_ARB_shader_viewport_layer_array", "",
     "gl_Layer = 1;", "shaderOutputLayer VK_EXT_shader_viewport_index_layer"),
    ("vert", V11, "GL_ARB_shader_viewport_layer_array", "", "gl_Layer = 1;",
     "VK_EXT_shader_viewport_index_layer"),
    ("rgen", V12, "GL_EXT_shader_16bit_storage GL_EXT_ray_tracing",
     "layout(shaderRecordEXT) buffer R { float16_t h; };" + BUFFER.format(""), "v.x = float(h);",
     "rayTracingPipeline storageBuffer16BitAccess shaderFloat16 VK_KHR_ray_tracing_pipeline"),
    ("comp", "-fhlsl-offsets", "", "layout(binding = 0) buffer B { float a; vec3 b; };",
     "a = b.x;", "VK_KHR_relaxed_block_layout"),
    ("comp", "-fhlsl-offsets", "", "layout(binding = 0) buffer B { vec3 b; float a; };",
     "a = b.x;", ""),
    ("frag", "", "GL_AMD_shader_early_and_late_fragment_tests",
     "layout(early_and_late_fragment_tests_amd) in;", "",
     "shaderEarlyAndLateFragmentTests VK_AMD_shader_early_and_late_fragment_tests"),
    ("mesh", V13, f"{MESH} {RATE}", TRIANGLES,
     "SetMeshOutputsEXT(3, 1); gl_MeshPrimitivesEXT[0].gl_PrimitiveShadingRateEXT = 1;",
     "meshShader primitiveFragmentShadingRate primitiveFragmentShadingRateMeshShader "
     "VK_EXT_mesh_shader VK_KHR_fragment_shading_rate"),
    ("mesh", V13, f"{MESH} {RATE}", TRIANGLES,
     "SetMeshOutputsEXT(3, 1); gl_MeshPrimitivesEXT[0].gl_PrimitiveID = 1;",
     "meshShader VK_EXT_mesh_shader"),
    ("mesh", V13, MESH, TRIANGLES.replace("triangles", "points"), "SetMeshOutputsEXT(1, 1);",
     "meshShader maintenance5 VK_EXT_mesh_shader VK_KHR_maintenance5"),
    ("frag", V11, RATE, "layout(location = 0) out int o;", "o = gl_ShadingRateEXT;",
     "pipelineFragmentShadingRate VK_KHR_fragment_shading_rate"),
    ("vert", V11, "GL_KHR_shader_subgroup_quad", "",
     "gl_Position = vec4(subgroupQuadSwapVertical(gl_VertexIndex));",
     "VK_SUBGROUP_FEATURE_BASIC_BIT VK_SUBGROUP_FEATURE_QUAD_BIT "
     "subgroupQuadOperationsInAllStages"),
    ("frag", "", "", BUFFER.format(""), "gl_FragDepth = v.x;", "fragmentStoresAndAtomics"),
    ("frag", "--device-has=shaderInt64", "", BUFFER.format(""), "gl_FragDepth = v.x;", ""),
    ("frag", "", "", BUFFER.format("readonly"), "gl_FragDepth = v.x;", ""),
    ("vert", "", "", BUFFER.format(""), "gl_Position = v;", "vertexPipelineStoresAndAtomics"),
    ("comp", "", FORMATLESS, IMAGE.format(""), "imageStore(i, ivec2(0), vec4(1));",
     f"{READ} {WRITE}"),
    ("comp", f"--device-lacks={READ}", FORMATLESS, IMAGE.format(""),
     "imageStore(i, ivec2(0), vec4(1));", WRITE),
    ("comp", "", "", IMAGE.format("writeonly"), "imageStore(i, ivec2(0), vec4(1));", WRITE),
    ("comp", V13, FORMATLESS, IMAGE.format(""), "imageStore(i, ivec2(0), vec4(1));", ""),
]


def list_features(sources, flags):
    """Returns the feature and extension names that each stage lists."""
    with tempfile.TemporaryDirectory() as directory:
        for stage, source in sources.items():
            Path(directory, f"a.{stage}").write_text("#version 460\n" + source)
        command = [COMPILER, *flags.split(), "--print-features", "-o", "out"]
        output = subprocess.check_output(command + [f"a.{stage}" for stage in sources],
                                         cwd=directory, text=True)
    rows = [line.split() for line in output.splitlines()]
    return {stage: {row[2] for row in rows if row[0] == stage} for stage in sources}


class Features(unittest.TestCase):
    def test_complete_feature_lists(self):
        for stage, flags, extensions, declarations, body, expected in CASES:
            source = "".join(f"#extension {name} : require\n" for name in extensions.split())
            source += f"{declarations}\nvoid main() {{ {body} }}\n"
            with self.subTest(source=source, flags=flags):
                self.assertEqual(
                    list_features({stage: source}, flags)[stage], set(expected.split()))

    def test_uniform_control_flow(self):
        source = ("#extension GL_EXT_subgroup_uniform_control_flow : require\n"
                  "void main() [[subgroup_uniform_control_flow]] {}\n")
        self.assertIn("shaderSubgroupUniformControlFlow",
                      list_features({"comp": source}, V11)["comp"])

    def test_output_wider_than_its_input(self):
        vertex = "layout(location = 0) out vec4 v; void main() { v = vec4(1); }"
        for read, expected in ("vec2", {"maintenance4"}), ("vec4", set()):
            fragment = f"layout(location = 0) in {read} v; void main() {{ gl_FragDepth = v.x; }}"
            names = list_features({"vert": vertex, "frag": fragment}, f"--link {V13}")
            self.assertEqual(names["vert"], expected)


if __name__ == "__main__":
    unittest.main()
