"""Compares the output of the two parsers for each shader in glsl_corpus.

Both must accept it, and produce the same reflection, the same device features, and the same
capabilities, extensions, execution modes and decorations. Instructions are not compared, since the
parsers fold different expressions; nor is RelaxedPrecision or NoContraction on them.
"""

import difflib
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

DECLARATION = re.compile(r" *Op(Capability|Extension|MemoryModel|ExecutionMode|(Member)?Decorate)")
VALUE_DECORATION = re.compile(r"OpDecorate %\d+ (RelaxedPrecision|NoContraction)")


def read_variants(text):
    shared = " ".join(re.findall(r"^// flags:(.*)", text, re.M))
    return [f"{shared} {own}" for own in re.findall(r"^// variant:(.*)", text, re.M) or [""]]


def extract_declarations(assembly):
    """The module's declarations, in an order and with names that don't depend on its ids."""
    lines = [line for line in assembly.splitlines() if DECLARATION.match(line)]
    kept = (line.strip() for line in lines if not VALUE_DECORATION.search(line))
    return sorted(re.sub(r"%\d+|(?<=\w)_\d+\b", "", line) for line in kept)


def format_interface(reflection):
    """The reflection as text, less the order of built-in variables and their default precision."""
    for key in "inputs", "outputs":
        built_in = [item for item in reflection[key] if item.get("built_in")]
        for item in built_in:
            item.setdefault("precision", "highp")
        own = [item for item in reflection[key] if not item.get("built_in")]
        reflection[key] = own + sorted(built_in, key=lambda item: item["name"])
    return json.dumps(reflection, indent=1, sort_keys=True)


def compile_and_describe(compiler, parser, shader, flags):
    """Returns whether `parser` accepts `shader`, and the lines to compare or its error messages."""
    with tempfile.TemporaryDirectory() as directory:
        module, reflection = Path(directory, "module"), Path(directory, "reflection")
        command = [compiler, f"--parser={parser}", *shlex.split(flags), "--print-features"]
        run = subprocess.run(
            [*command, "--reflect", reflection, "-S", shader, "-o", module],
            capture_output=True,
            text=True,
        )
        if run.returncode:
            return False, run.stderr.splitlines()
        description = run.stdout + format_interface(json.loads(reflection.read_text()))
        return True, description.splitlines() + extract_declarations(module.read_text())


def main(compiler):
    same = different = unknown = 0
    for shader in sorted(Path("glsl_corpus").glob("*/*")):
        if shader.suffix in (".glsl", ".list", ".md"):
            continue
        for flags in read_variants(shader.read_text()):
            accepted, glspv_lines = compile_and_describe(compiler, "glspv", shader, flags)
            glslang_accepted, glslang_lines = compile_and_describe(compiler, "glslang", shader,
                                                                   flags)
            if accepted and not glslang_accepted and any("extension not supported" in x
                                                         for x in glslang_lines):
                unknown += 1
            elif accepted and glslang_accepted and glspv_lines == glslang_lines:
                same += 1
            else:
                different += 1
                print(f"FAIL {shader} {flags}")
                lines = difflib.unified_diff(glspv_lines, glslang_lines, "glspv", "glslang",
                                             lineterm="", n=1)
                print("\n".join(list(lines)[:30] or glspv_lines))
    print(f"{same} the same, {different} different, {unknown} with extensions that glslang lacks")
    return 1 if different or not same else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
