#!/usr/bin/env python3
"""Writes shaders that compare constant expressions with the same expressions run on a device.

    constants.py DIRECTORY

Each expression initializes a global constant, which forces the front end to fold it, and is also
computed from operands that depend on a buffer. A shader stores the line of its last mismatch.
"""

import random
import re
import sys
from pathlib import Path

# $a, $b and $c are vectors, $p a positive one, $u one within (-1, 1), $n a shift, $k a vector of
# bools, $m and $w matrices, and $s a scalar.
EXACT_NUMBERS = ["$a + $b", "$a - $b", "$a * $b", "$a * $s", "-$a", "min($a, $b)", "max($a, $s)",
                 "clamp($a, -$p, $p)", "mix($a, $b, $k)", "$a.zxy", "$k.x ? $a : $b",
                 "T(lessThan($a, $b))", "T(greaterThanEqual($a, $b))", "T(notEqual($a, $a))",
                 "T($a == $b)", "T(($a == $a) == true)", "T($s <= $s)", "T(bvec3($a))"]
INTEGERS = ["$a / $p", "$p % $p", "$a & $b", "$a | $b", "$a ^ $b", "~$a", "$a << $n", "$a >> $n",
            "T(bitCount($a))", "T(findLSB($a))", "T(findMSB($a))", "T(i8vec3($a))",
            "T(u16vec3($a))", "T(i64vec3($a) >> 3)", "T(vec3($p >> $n) / 2.0)"]
SIGNED = ["abs($a)", "sign($a)"]
WORDS = ["bitfieldReverse($a)", "bitfieldExtract($a, $n, 5)", "bitfieldInsert($a, $b, $n, 7)"]
EXACT_FLOATS = ["floor($a)", "ceil($a)", "trunc($a)", "roundEven($a)", "fract($a)", "step($a, $b)",
                "T(ivec3($a * $p))", "T(uvec3($p * $p))", "T(f16vec3(vec3($a)))",
                "T(isnan($a))", "T(isinf($a))", "matrixCompMult($m, $w)[1]", "transpose($m)[2]",
                "outerProduct($a, $b)[1]"]
CLOSE_FLOATS = ["$a / $p", "mod($p, $p)", "sqrt($p)", "inversesqrt($p)", "mix($a, $b, $u)",
                "smoothstep(-$p, $p, $a)", "fma($a, $b, $c)", "T(dot($a, $b))", "cross($a, $b)",
                "T(length($a))", "T(distance($a, $b))", "normalize($p)", "faceforward($a, $b, $c)",
                "reflect($a, $u)", "refract(normalize($p), normalize(-$p), $u.x)", "$m * $a",
                "$a * $m", "($m * $w)[1]", "T(determinant($m))", "inverse($m)[1]"]
SINGLES = ["radians($a)", "degrees($u)", "sin($a)", "cos($a)", "tan($u)", "asin($u)", "acos($u)",
           "atan($a)", "atan($a, $b)", "sinh($u)", "cosh($u)", "tanh($u)", "asinh($a)",
           "acosh($p + 1)", "atanh($u)", "pow($p, $u)", "exp($u)", "exp2($a)", "log($p)",
           "log2($p)"]
BITS = ["ldexp($a, ivec3($n))", "T(floatBitsToInt($a) >> 9)",
        "uintBitsToFloat(floatBitsToUint($a) ^ 5u)",
        *(f"T(pack{kind}2x16($u.xy) >> 16, pack{kind}2x16($u.xy) & 255u, 0)"
          for kind in ("Unorm", "Snorm")),
        *(f"T(pack{kind}4x8($u.xyzx) >> 8)" for kind in ("Unorm", "Snorm")),
        "unpackHalf2x16(packHalf2x16(floor($a.xy * 8))).xyx"]
UNPACKED = [f"unpack{kind}(floatBitsToUint($a.x)).xyx"
            for kind in ("Unorm2x16", "Snorm2x16", "Unorm4x8", "Snorm4x8")]

UNSIGNED_NUMBERS = [e for e in EXACT_NUMBERS if "-$p" not in e]
FLOATS = EXACT_NUMBERS + SIGNED + EXACT_FLOATS

# For each prefix of a vector type: its scalar, the expressions that are exact, and the others.
TYPES = {
    "f32": ("float", FLOATS + BITS, CLOSE_FLOATS + SINGLES + UNPACKED),
    "f64": ("double", FLOATS, CLOSE_FLOATS),
    "f16": ("float16_t", [e for e in FLOATS if "$a * $p" not in e and "$p * $p" not in e], []),
    **{f"i{bits}": (f"int{bits}_t", EXACT_NUMBERS + INTEGERS + SIGNED + WORDS * (bits == 32), [])
       for bits in (8, 16, 32, 64)},
    **{f"u{bits}": (f"uint{bits}_t", UNSIGNED_NUMBERS + INTEGERS + WORDS * (bits == 32), [])
       for bits in (8, 16, 32, 64)},
}


def generate_number(rng, prefix, kind):
    if prefix[0] == "f":
        low, high = {"p": (0.5, 9), "u": (-0.9, 0.9)}.get(kind, (-9, 9))
        return f"{rng.uniform(low, high):.9f}lf"
    bits = int(prefix[1:])
    value = rng.getrandbits(rng.choice([3, bits, bits]))
    return f"{value // 2 | 1 if kind == 'p' else value}ul"


def generate_operand(rng, prefix, kind):
    """Returns the operand's text as a constant, and as a value that is unknown until run time."""
    if kind == "n":
        shift = rng.randrange(8)
        return str(shift), f"v[{shift}]"
    if kind == "k":
        bits = [rng.randrange(2) for _ in range(3)]
        return "bvec3({}, {}, {})".format(*bits), "bvec3(v[{}], v[{}], v[{}])".format(*bits)
    name, count = ("S", 1) if kind == "s" else ("M", 9) if kind in "mw" else ("T", 3)
    text = f"{name}({', '.join(generate_number(rng, prefix, kind) for _ in range(count))})"
    return text, f"({text} + S(v[0]))"


def generate_shader(rng, prefix):
    scalar, exact, close = TYPES[prefix]
    constants, checks = [], []
    for expression in exact + close:
        operands = {kind: generate_operand(rng, prefix, kind) for kind in "abcpunkmws"}
        folded, run = (re.sub(r"\$(\w)", lambda m: operands[m[1]][i], expression) for i in (0, 1))
        name = f"c{len(constants)}"
        constants.append(f"const T {name} = {folded};")
        differ = f"{name} != ({run})" if expression in exact else f"far({name}, {run})"
        checks.append(f"    if ({differ}) v[32] = __LINE__; // {expression}")
    return "\n".join([
        "#version 460",
        "// flags: --target-env=vulkan1.2",
        "// expect: v[32] = 32",
        "#extension GL_EXT_shader_explicit_arithmetic_types : require",
        f"#define S {scalar}\n#define T {prefix}vec3\n#define M {prefix}mat3",
        "layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };",
        "bool far(vec3 a, vec3 b) { return !(distance(a, b) <= 1e-3 * max(length(a), 1)); }",
        "bool far(dvec3 a, dvec3 b) { return !(distance(a, b) <= 1e-9 * max(length(a), 1)); }",
        *constants, "void main() {", *checks, "}\n"])


def main():
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    rng = random.Random(1)
    for prefix in TYPES:
        for index in range(3):
            (directory / f"{prefix}-{index}.comp").write_text(generate_shader(rng, prefix))


if __name__ == "__main__":
    main()
