"""Passes the same arguments to glslc or glslangValidator and to glspv, and compares the exit
status, the output files and the standard output. Modules are compared by their interface."""
import re
import struct
import subprocess
import unittest

from sandbox import FILES, FRAGMENT, MAGIC, Sandbox

GLSLC = """
a.frag
a.frag -o out.spv
-oout.spv a.frag
a.frag -o -
-c a.frag a.vert sub/b.frag
-c -fshader-stage=frag plain.glsl a.frag.glsl -fshader-stage=vertex both.frag
-c a.frag bad.frag a.vert
-c pragma.frag pragma.glsl
-c -fshader-stage=frag -
-fshader-stage=fragment - -o -
-S a.frag a.vert
-S -c a.frag -o out.txt
-c a.spvasm
-S a.spvasm
-c a.rgen --target-env=vulkan1.2
-E macros.frag -DLOCATION=3
-E -S macros.frag macros.frag -DLOCATION
-E inc/header.glsl -o out.txt
-E includes.frag -Iinc
-M includes.frag -I inc
-MM includes.frag a.vert -Iinc
-M includes.frag -Iinc -MT target -o out.d
-M a.frag -MF out.d
-MD includes.frag -Iinc
-MD -c includes.frag -Iinc -o out.spv
-MD -S includes.frag a.vert -Iinc
-MD -MF out.d -MT target -c includes.frag -Iinc
-mfmt=bin a.frag
-mfmt=c a.frag -o out.h
-mfmt=num -c a.frag
macros.frag -DLOCATION=1 -DLOCATION=2
macros.frag -DLOCATION=F(2) '-DF(x)=x+x'
macros.frag -DLOCATION=1 -DA__B -D
-std=450core unversioned.frag
-std=310es a.vert
-x glsl -fshader-stage=frag glsl.hlsl
-xglsl a.frag -fentry-point=other
a.frag --target-env=vulkan
a.frag --target-env=vulkan1.1
a.frag --target-env=vulkan1.2 --target-spv=spv1.4
a.frag --target-env=vulkan1.3
a.frag --target-spv=spv1.3
a.frag --target-env=opengl4.5
a.vert -fhlsl-16bit-types -fhlsl_functionality1 -fuav-binding-base frag 3
a.frag -fresource-set-binding frag t0 1 2 t1 3 4 -g
a.frag -O -g
a.frag -Os -O0
warns.frag
warns.frag -Werror
warns.frag -Werror -w
warns.frag -w -Werror
auto.frag
auto.frag -fauto-map-locations
auto.frag -fauto-map-locations -fauto-bind-uniforms
auto.frag -fauto-map-locations -fauto-bind-uniforms -fubo-binding-base 10 \
    -fssbo-binding-base frag 0x20 -fimage-binding-base vertex 30 -ftexture-binding-base 40 \
    -fsampler-binding-base 50
limits.frag
limits.frag '-flimit=MaxLights 1  MaxDrawBuffers 5'
limits.frag -flimit-file limits.conf
bad.frag
no-main.frag
empty.frag
includes.frag
plain.glsl
-
absent.frag
a.frag -o absent/out.spv
-c
a.frag a.vert
-c a.frag a.vert -o out.spv
-E a.frag a.vert -o out.txt
-fshader-stage=frag - -
a.frag -o
a.frag -I
a.frag -MF out.d
a.frag -M -MD
-c a.frag a.vert -MD -MT target
a.frag -mfmt=c -S
a.frag -mfmt=bin -M
a.frag -mfmt=wrong
a.frag -O3
a.frag -std=451
a.frag -std=450wrong
a.frag -x c
a.frag -DGL_MINE
a.frag -fshader-stage=pixel
a.frag --target-env=vulkan2.0
a.frag --target-env=opengl_compat
a.frag --target-spv=spv1.7
a.frag -flimit=MaxLights
a.frag '-flimit=MaxNothing 1'
a.frag '-flimit=MaxLights many'
a.frag -flimit-file absent.conf
a.frag -fubo-binding-base frag
a.frag -fubo-binding-base -1
a.frag -fresource-set-binding t0 1
a.frag --nonsense
a.frag -z
"""

VALIDATOR = """
-V a.frag
-V100 a.frag.glsl -o out.spv --quiet
-G a.frag
-V a.vert a.frag -l
-V calls.frag defines.frag
-V plain.glsl -S frag
-V pragma.frag
-V --stdin -S frag
-V a.frag --target-env vulkan1.2
--target-env vulkan1.1 --target-env spirv1.4 a.frag
--target-env opengl a.frag
--client vulkan100 a.frag
-V a.frag -e other
-V a.frag -e other --source-entrypoint main
-V no-main.frag -e renamed --sep other -s
-V macros.frag -DLOCATION=2
-V macros.frag --D LOCATION=2 -ULOCATION --define-macro LOCATION=4
-V includes.frag -Iinc --depfile out.d
-V a.vert 'odd #$: name.frag' --depfile out.d
-V a.frag -x -o out.txt
-V a.frag --vn shader -o out.h
-V auto.frag --aml --amb
-V auto.frag --AML --auto-map-bindings --shift-UBO-binding 10 --sbb frag 20 --sib vert 30 \
    --stb 40 --ssb 50
-V -R loose.frag --amb
-V limits.frag
-V limits.frag limits.conf
-V unversioned.frag --glsl-version 450
-V a.vert -g -Od -t -C --spirv-val
-V a.frag -gVS
-V warns.frag -w
-V bad.frag
-V bad.frag -s
-V bad.frag a.vert --quiet
-V macros.frag -DLOCATION=2 -ULOCATION -s
-V auto.frag -s
-V loose.frag -s
-V unversioned.frag -s
-V no-main.frag -s
-V a.frag a.frag -s
-V absent.frag
-V a.frag -o
-V a.frag -E
-V a.frag --target-env vulkan2.0
-V a.frag --nonsense
-V --stdin
"""

OUTPUT = "layout(location = 0) out vec4 c;\n"
INPUTS = {
    **FILES,
    **dict.fromkeys(["sub/b.frag", "a.frag.glsl", "plain.glsl", "glsl.hlsl"], FRAGMENT),
    "odd #$: name.frag": FRAGMENT,
    "empty.frag": "",
    "both.frag": "#version 450\nvoid main() {}\n",
    "a.rgen": "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}\n",
    "pragma.frag": "#version 450\n#pragma shader_stage(vertex)\nvoid main() {}\n",
    "pragma.glsl": "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n",
    "unversioned.frag": OUTPUT + "void main() { c = vec4(1); }\n",
    "no-main.frag": "#version 450\nvoid other() {}\n",
    "calls.frag": f"#version 450\n{OUTPUT}vec4 f();\nvoid main() {{ c = f(); }}\n",
    "defines.frag": "#version 450\nlayout(location = 2) in vec4 v;\nvec4 f() { return v; }\n",
    "macros.frag": "#version 450\nlayout(location = LOCATION) out vec4 c;\nvoid main() {}\n",
    "limits.frag": """#version 450
layout(constant_id = gl_MaxDrawBuffers) const int n = 1;
layout(location = 0) out int c;
void main() { c = n; }
""",
    "loose.frag": f"#version 450\n{OUTPUT}uniform vec4 u;\nvoid main() {{ c = u; }}\n",
    "includes.frag": """#version 450
#extension GL_GOOGLE_include_directive : enable
#include "header.glsl"
#include "sub/near.glsl"
void main() { c = vec4(near); }
""",
    "inc/header.glsl": OUTPUT,
    "sub/near.glsl": '#include "nearer.glsl"\n',
    "sub/nearer.glsl": "const float near = 1.0;\n",
    "auto.frag": """#version 450
in vec2 uv;
out vec4 c;
uniform U { vec4 v; } u;
buffer B { ivec2 v; } b;
layout(r32f) uniform image2D i;
uniform texture2D t;
uniform sampler s;
void main() { c = u.v + imageLoad(i, b.v) + texture(sampler2D(t, s), uv); }
""",
    "a.spvasm": """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "assembled"
""",
}


def extract_interface(assembly):
    kept = re.findall(r'Version: \S+|OpEntryPoint \w+|"(?:main|other|renamed|assembled)"(?= |$)'
                      r'|Origin\w+|OpFNegate|%\w+ (?:Location|Binding|DescriptorSet|SpecId) \d+',
                      re.sub(r".*(OpName|OpString|OpModuleProcessed).*", "", assembly), re.M)
    return sorted(set(re.sub(r"%_\w*|%\d+", "%anonymous", item) for item in kept))


def summarize_output(content):
    """Returns the properties of `content` that must be equal for both compilers."""
    if content.startswith(MAGIC):
        process = subprocess.run(["spirv-dis", "-"], input=content, capture_output=True, check=True)
        return "binary", extract_interface(process.stdout.decode())
    text = content.decode()
    if text.startswith("; SPIR-V"):
        return "assembly", extract_interface(text)
    if "0x07230203" in text:
        words = [int(word, 16) for word in re.findall(r"0x\w{8}", text)]
        lines = re.sub(r"0x\w{8}", "W", re.sub("//.*", "//", text)).split("\n")
        layout = [line for line in lines if "W" not in line] + [lines[0], lines[3]]
        ending = re.sub(r"[^\n]*W", "W", lines[-2] + lines[-1])
        return layout, ending, summarize_output(struct.pack(f"<{len(words)}I", *words))
    if re.match(r"\S+: ", text):  # glslc lists the includes in no fixed order
        lines = text.replace(" ./", " ").splitlines()
        return [(line.split()[:2], sorted(line.split())) for line in lines]
    return re.findall(r"\w+|\S", re.sub(r"(?m)^#(line|extension GL_GOOGLE_).*", "", text))


class DropIn(Sandbox):
    files = INPUTS
    maxDiff = None

    def run_and_summarize(self, arguments, **settings):
        before = self.list_files()
        process = self.run_program(arguments, input=FRAGMENT.encode(), **settings)
        written = {
            name: summarize_output(self.read_file(name))
            for name in self.list_files() - before}
        for name in written:
            (self.directory / name).unlink()
        # glslangValidator's errors go to standard output, and glspv's to standard error.
        printed = summarize_output(process.stdout) if process.returncode == 0 else None
        return {"status": process.returncode, "files": written, "printed": printed}

    def compare_with_reference(self, program, cases):
        for arguments in cases.strip().splitlines():
            with self.subTest(arguments):
                self.assertEqual(self.run_and_summarize(arguments),
                                 self.run_and_summarize(arguments, program=program))

    def test_glslc(self):
        self.write_file("limits.conf", "MaxDrawBuffers 6\nMinProgramTexelOffset -9\n")
        self.compare_with_reference("glslc", GLSLC)

    def test_glslang_validator(self):
        defaults = self.expect_success("-c", program="glslangValidator")
        self.write_file("limits.conf", defaults + b"MaxDrawBuffers 6\n")
        self.compare_with_reference("glslangValidator", VALIDATOR)

    def test_default_limits(self):
        glslc_limits = self.expect_success("--show-limits",
                                           program="glslc")  # an older one has fewer
        self.assertEqual(self.expect_success("--show-limits")[:len(glslc_limits)], glslc_limits)

    def test_different_modules_have_different_summaries(self):
        first = self.run_and_summarize("macros.frag -DLOCATION=1 -mfmt=c")
        self.assertNotEqual(first, self.run_and_summarize("macros.frag -DLOCATION=2 -mfmt=c"))
        self.assertNotEqual(first, self.run_and_summarize("macros.frag -DLOCATION=1 -mfmt=num"))


if __name__ == "__main__":
    unittest.main()
