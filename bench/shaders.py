"""Generated shaders: large shaders, scalable shaders, and shaders that exceed a limit."""

from collections.abc import Callable

HEAD = "#version 450\nlayout(location = 0) in vec4 p;\nlayout(location = 0) out vec4 o;\n"


def repeat_template(template: str, count: int) -> str:
    """Repeats the template, with @ as the iteration index and ~ as that index plus one."""
    return "".join(template.replace("@", str(i)).replace("~", str(i + 1)) for i in range(count))


def build_fragment_shader(body: str, before: str = "") -> str:
    return f"{HEAD}{before}void main()\n{{\n    vec4 x = p;\n{body}    o = x;\n}}\n"


LIBRARY_ENTRY = """
/* Lobe @: the light that one layer of a material reflects towards the viewer. The roughness is
 * the artist's, which is squared here, and all directions are unit vectors in world space. */
#define LOBE_@_WEIGHT (1.0 / ~.5)
#define LOBE_@_MIX(a, b) mix((a), (b), LOBE_@_WEIGHT)

vec3 lobe_@(vec3 normal, vec3 view, vec3 light, float roughness)
{
    vec3 halfway = normalize(view + light); // the microfacet that reflects one to the other
    float alpha = roughness * roughness;
    float cosine = LIB_SATURATE(dot(normal, halfway));
#if LIB_QUALITY > 2
    // The exact form, for reference renders.
    float tangent = sqrt(1.0 - cosine * cosine) / max(cosine, LIB_EPSILON);
    float density = exp(-tangent * tangent / alpha) / (LIB_PI * alpha * pow(cosine, 4.0));
#else
    float spread = cosine * cosine * (alpha - 1.0) + 1.0;
    float density = alpha / max(LIB_PI * spread * spread, LIB_EPSILON);
#endif
    return LOBE_@_MIX(vec3(0.04), vec3(density)) * LIB_SATURATE(dot(normal, light));
}

vec4 filter_@(sampler2D s, vec2 uv, vec4 size)
{
    vec2 p = uv*size.xy - 0.5, f = fract(p), d = size.zw;
    vec2 w0 = f*(-0.5 + f*(1.0 - 0.5*f)), w1 = 1.0 + f*f*(-2.5 + 1.5*f), w2 = f*f*(-0.5 + 0.5*f);
    vec4 a = texture(s, (p - f)*d), b = texture(s, (p - f + vec2(1.0, 0.0))*d);
    for (int i = 0; i < ~; i++)
        a += i % 2 == 0 ? b*w0.x*w1.y : a.gbra*w2.x;
    return vec4(LIB_SATURATE(a.rgb), max(a.a, b.a));
}
"""

LIBRARY_HEAD = """#define LIB_PI 3.14159265
#define LIB_EPSILON 1e-5
#define LIB_QUALITY 1
#define LIB_SATURATE(x) clamp((x), 0.0, 1.0)
"""


def build_large_shader(shader: str) -> str:
    """40 KB, as when an engine's headers are pasted into a shader that calls none of them."""
    version, rest = shader.split("\n", 1)
    extensions = [line for line in rest.splitlines(True) if line.startswith("#extension")]
    entries = repeat_template(LIBRARY_ENTRY, (40_000 - len(shader)) // len(LIBRARY_ENTRY))
    return f"{version}\n{''.join(extensions)}{LIBRARY_HEAD}{entries}{rest}"


def generate_statements(count: int) -> str:
    return build_fragment_shader(
        repeat_template("    if (x.y > @.0) x = x.wxyz * p + ~.0;\n", count))


def generate_functions(count: int) -> str:
    definitions = repeat_template("vec4 f@(vec4 a) { return sin(a) * ~.0; }\n", count)
    return build_fragment_shader(repeat_template("    x = f@(x);\n", count), definitions)


def generate_uniforms(count: int) -> str:
    blocks = repeat_template("layout(binding = @) uniform Block@ { vec4 u@; };\n", count)
    return build_fragment_shader(repeat_template("    x += u@;\n", count), blocks)


def generate_members(count: int) -> str:
    block = "layout(binding = 0) uniform Block {\n" + repeat_template("    vec4 u@;\n",
                                                                      count) + "};\n"
    return build_fragment_shader(repeat_template("    x += u@;\n", count), block)


def generate_cases(count: int) -> str:
    labels = repeat_template("    case @: x *= ~.5; break;\n", count)
    return build_fragment_shader(f"    switch (int(p.x)) {{\n{labels}    }}\n")


SCALABLE_SHADERS: dict[str, Callable[[int], str]] = {
    "statements": generate_statements,
    "functions": generate_functions,
    "uniforms": generate_uniforms,
    "cases": generate_cases,
    "members of one block": generate_members,
}

INCLUDED_FILES = {"itself.glsl": '#include "itself.glsl"\n'}

OVER_LIMIT_SHADERS: dict[str, Callable[[], str]] = {
    "64 MB of comments":
    lambda: build_fragment_shader("// filler text.\n" * (4 << 20)),
    "a file that includes itself":
    lambda: build_fragment_shader('#include "itself.glsl"\n'),
    "macros that double 40 times":
    lambda: build_fragment_shader(
        "    M0\n",
        repeat_template("#define M@ M~ M~\n", 40) + "#define M40 x += p;\n"),
    "100,000 nested blocks":
    lambda: build_fragment_shader("{" * 100_000 + "}" * 100_000),
    "100,000 nested parentheses":
    lambda: build_fragment_shader(f"x = {'(' * 100_000}p{')' * 100_000};"),
    "a sum of 200,000 terms":
    lambda: build_fragment_shader(f"x = p{'+p' * 200_000};"),
    "structs that double 40 times":
    lambda: build_fragment_shader(
        "    S40 a, b;\n    x.x = float(a == b);\n",
        "struct S0 { float f; };\n" + repeat_template("struct S~ { S@ a, b; };\n", 40),
    ),
    "constants that double 40 times":
    lambda: build_fragment_shader(
        "",
        "const float c0[2] = {1.0, 2.0};\n" + "".join(
            f"const float c{i + 1}{'[2]' * (i + 2)} = {{c{i}, c{i}}};\n" for i in range(40)),
    ),
    "comparing arrays of 10^9 floats":
    lambda: build_fragment_shader(
        "    float a[1000000000], b[1000000000];\n    x.x = float(a == b);\n"), }
