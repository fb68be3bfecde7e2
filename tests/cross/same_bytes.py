#!/usr/bin/env python3
"""Checks that another glspv build produces the same files, messages and status as the native one.

    tests/cross/same_bytes.py NATIVE OTHER

Emulators start slowly, so each process compiles all the shaders that have the same flags.
"""

import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
# These flags require an optional component that the core build lacks.
OPTIONAL = re.compile(r"--check|--spirv-opt|--validate|--reflect|--parser|^-S$")
STAGES = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall".split()
COMPUTE = "#version 450\nlayout(binding = 0) buffer B { double d[2]; float f[]; } b;\n"


def read_flags(path):
    found = re.search(r"^// flags:(.*)", path.read_text("latin-1"), re.M)
    return tuple(flag for flag in shlex.split(found[1] if found else "")
                 if not OPTIONAL.search(flag))


def corrupt_source(text, random):
    """The text with a word dropped, and with a byte that a signed `char` makes negative."""
    word = random.choice(list(re.finditer(rb"\w+|[;(){}]", text[len(text) // 2:])))
    start, end = (len(text) // 2 + offset for offset in word.span())
    return text[:start] + text[end:], text[:start] + "é".encode() + text[start:]


def generate_constants_shader(random):
    """Functions whose last bits differ between C libraries, NaNs, and hard literals."""
    def generate_float():
        bits = random.choice([random.getrandbits(32), 0x3d000000 + random.getrandbits(26)])
        return f"uintBitsToFloat({bits}u)"

    def generate_double():
        return f"{random.uniform(-4, 4) * 10 ** random.randint(-3, 3):.25e}lf"

    unary = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt"
    lines = [f"b.f[0] += {name}({generate_float()});" for name in unary.split() for _ in range(40)]
    for _ in range(100):
        halfway = sum(struct.unpack("<2f", struct.pack(
            "<2I", bits := random.getrandbits(30), bits + 1))) / 2
        lines += [
            f"b.f[1] += {name}({generate_float()}, {generate_float()});"
            for name in ("pow", "atan", "mod")]
        lines += [f"b.f[2] += {halfway:.30e};", f"b.f[3] += float(uint({generate_float()}));",
                  f"b.d[0] += fma({generate_double()}, {generate_double()}, {generate_double()});",
                  f"b.d[1] += length(dvec3({generate_double()}, {generate_double()}, "
                  f"{generate_double()}));"]
    lines += ["b.f[4] += 0.0 / 0.0;", "b.d[0] += 4.9e-324lf;", "b.f[4] += 1e-45;"]
    return COMPUTE + "void main() {\n" + "\n".join(lines) + "\n}\n"


def generate_deep_shaders(nesting, terms):
    """The shapes that need the most stack."""
    bodies = ["(" * nesting + "b.f[0]" + ")" * nesting + ";",
              "b.f[1] = " + "sin(" * nesting + "b.f[0]" + ")" * nesting + ";",
              "if (b.f[0] > 0.0) " * nesting + "b.f[1] = 1.0;",
              "b.f[1] = b.f[0]" + " + b.f[0]" * terms + ";"]
    return [COMPUTE + "void main() { " + body + " }\n" for body in bodies]


GENERATED = [
    generate_constants_shader(Random(1)),
    *generate_deep_shaders(250, 1000),
    *generate_deep_shaders(20000, 20000),
    # Sizes that overflow 32 bits.
    COMPUTE + "shared vec4 s[0x10000001];\nvoid main() { b.f[0] = s[b.f.length()].x; }\n",
    COMPUTE + "void main() { float a[65536][65536]; float c[65536][65536] = a; }\n",
    COMPUTE + "const uint big = 18446744073709551616u;\nvoid main() {}\n", ]

OLD_PROGRAM = {
    "old.vert": "attribute vec4 p; uniform mat4 m; varying vec2 uv;\n"
                "void main() { uv = p.xy; gl_FrontColor = p; gl_Position = m * p; }\n",
    "old.frag": "uniform sampler2D t[2]; varying vec2 uv;\n"
                "void main() { gl_FragColor = texture2D(t[1], uv) * gl_Color; }\n",
}


def prepare_commands(directory):
    """Fills `directory` with sources. Returns the command lines, which run in a subdirectory."""
    groups = defaultdict(list)

    def add_to_group(path, flags):
        # Outputs are named after inputs, so one process compiles each stem only once.
        batch = 0
        while any(other.stem == path.stem for other in groups[flags, batch]):
            batch += 1
        groups[flags, batch].append(path)

    random = Random(2)
    for source in ("glsl_corpus", "tests/cases"):
        shutil.copytree(ROOT / source, directory / source)
        for path in sorted((directory / source).rglob("*.*")):
            flags = read_flags(path)
            if path.suffix[1:] not in STAGES and not flags:
                continue
            add_to_group(path, flags)
            if source != "glsl_corpus":
                continue
            for mode in ("-O", "-gV", "--robust"):
                add_to_group(path, (*flags, mode))
            for i, text in enumerate(corrupt_source(path.read_bytes(), random)):
                path.with_name(f"bad{i}-{path.name}").write_bytes(text)
                add_to_group(path.with_name(f"bad{i}-{path.name}"), flags)
    for i, text in enumerate(GENERATED):
        (directory / f"{i}.comp").write_text(text)
        add_to_group(directory / f"{i}.comp", ())
        add_to_group(directory / f"{i}.comp", ("-j2",))
    for name, text in OLD_PROGRAM.items():
        (directory / name).write_text(text)
    macros = "../glsl_corpus/core/macros-and-includes.frag"
    return [["-c", *flags, *(f"../{path.relative_to(directory)}" for path in paths)]
            for (flags, _), paths in groups.items()] + [
        ["--gl", "--link", "../old.vert", "../old.frag", "-o", "out", "--save-program", "saved"],
        ["-E", macros], ["-MD", "-mfmt=c", "-c", macros], ["../0.comp", "-o", "-"],
        ["../absent.vert"], ["-V", "../0.comp", "--vn", "words", "-o", "a.h"]]


def run_and_collect(program, arguments, parent):
    with tempfile.TemporaryDirectory(dir=parent) as directory:
        process = subprocess.run([program, *arguments], cwd=directory, stdin=subprocess.DEVNULL,
                                 capture_output=True, timeout=300)
        files = {str(path.relative_to(directory)): path.read_bytes()
                 for path in Path(directory).rglob("*") if path.is_file()}
    return {
        **files, "status": process.returncode,
        "output": process.stdout,
        "errors": process.stderr}


def main():
    programs = [os.path.abspath(path) for path in sys.argv[1:3]]
    modules = errors = failed = 0
    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(os.cpu_count()) as pool:
        commands = prepare_commands(Path(directory))
        pairs = pool.map(lambda line: [run_and_collect(p, line, directory) for p in programs],
                         commands)
        for command, (native, other) in zip(commands, pairs):
            modules += sum(name.endswith(".spv") for name in native)
            errors += native["errors"].count(b": error: ")
            differing = sorted(name for name in {*native, *other}
                               if native.get(name) != other.get(name))
            if differing or native["status"] not in (0, 1):
                failed += 1
                print(f"FAIL {shlex.join(command)[:150]}\n  differing: {differing[:10]}")
            if "errors" in differing:
                lines = {*other["errors"].splitlines()} ^ {*native["errors"].splitlines()}
                print("  only one prints:", *(line[:200] for line in sorted(lines)[:4]))
    print(f"{len(commands) - failed} of {len(commands)} commands agree, "
          f"on {modules} modules and {errors} errors")
    return failed or modules < 400 or errors < 100


if __name__ == "__main__":
    sys.exit(bool(main()))
