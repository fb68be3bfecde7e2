"""SPIRV-Cross must convert each module of glsl_corpus wherever it converts glslc's.

    spirv_cross_test.py GLSPV DIRECTORY

Its GLSL output must also compile, which finds undeclared names and wrong types.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

STAGES = {".vert", ".frag", ".comp", ".geom", ".tesc", ".tese"}
LANGUAGES = {
    "GLSL": ["--vulkan-semantics", "--version", "460", "--no-es"],
    "HLSL": ["--hlsl", "--shader-model", "51"],
    "MSL": ["--msl", "--msl-version", "20400"],
}


def run_command(*command):
    """Returns the error output of a failure, or None."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stderr or f"exit status {result.returncode}" if result.returncode else None


def convert_module(glspv, module, language, suffix):
    source = module.with_suffix(suffix)
    error = run_command("spirv-cross", *LANGUAGES[language], module, "--output", source)
    if error or language != "GLSL":
        return error
    return run_command(glspv, "-w", "-fsyntax-only", "--target-env=vulkan1.3", source)


def check_shader(glspv, shader, flags, directory):
    """Yields None for each conversion that succeeds, and a message for each regression."""
    module, reference = directory / "module.spv", directory / "reference.spv"
    flags = " ".join(re.findall(r"^// flags:(.*)", shader.read_text(), re.M)).split() + flags
    if error := run_command(glspv, "-w", *flags, shader, "-o", module):
        yield f"{shader} {flags}: {error}"
        return
    for language in LANGUAGES:
        error = convert_module(glspv, module, language, shader.suffix)
        if not error:
            yield None
        elif not (
            run_command("glslc", "-w", *flags, shader, "-o", reference)
            or convert_module(glspv, reference, language, shader.suffix)
        ):
            yield f"{shader} {flags} to {language}: {error}"


def main():
    glspv, corpus = sys.argv[1:]
    shaders = sorted(path for path in Path(corpus).rglob("*") if path.suffix in STAGES)
    with tempfile.TemporaryDirectory() as directory:
        results = [
            result
            for shader in shaders
            for flags in ([], ["-O"])
            for result in check_shader(glspv, shader, flags, Path(directory))
        ]
    failures = [result for result in results if result]
    print(*failures, sep="\n")
    print(f"{len(failures)} regressions in {len(results)} conversions of {len(shaders)} shaders")
    return 1 if failures or len(results) < 3 * len(shaders) or not shaders else 0


if __name__ == "__main__":
    sys.exit(main())
