"""Checks that each extension of extension_list.h is used by a shader test.

Usage: extensions_test.py COMPILER

A variant uses an extension if it compiles, but not with the extension's directive removed. The
shader runner validates the same variants.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIRECTIVE = r"(?m)^#extension GL_({}) *: *(?:require|enable).*$"

# Removing the directive of these extensions causes no error, so a test only has to enable them.
NO_EFFECT = {
    # They add a macro, a precision guarantee or GL API calls, but no syntax.
    "ARB_ES3_compatibility", "ARB_blend_func_extended", "ARB_draw_buffers", "ARB_shader_precision",
    "ARB_shading_language_100", "ARB_transform_feedback3", "ATI_draw_buffers",
    "NV_desktop_lowp_mediump", "NV_draw_buffers", "OES_fragment_precision_high",
    # Their features are enabled by default.
    "ARB_texture_rectangle", "EXT_spec_constant_composites",
}


def read_variant_flags(source):
    """Returns the flags of each variant that is expected to compile."""
    common, *variants = re.split(r"(?m)^(?=// variant:)", source)
    texts = [common + variant for variant in variants or [""]]
    return [shlex.split(" ".join(re.findall(r"(?m)^// (?:flags|variant):(.*)", text)))
            for text in texts if not re.search(r"(?m)^// error:", text)]


def compile_source(path, source, flags):
    """Returns whether `source` compiles in place of the file at `path`."""
    with tempfile.NamedTemporaryFile("w", suffix=path.suffix) as file:
        file.write(source)
        file.flush()
        command = [sys.argv[1], *flags, f"-I{path.parent}", file.name, "-o", "-"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def uses_extension(path, source, extension):
    without_directive = re.sub(DIRECTIVE.format(extension), "", source)
    # Without --strict, some features are accepted even if their extension is not enabled.
    return any((extension in NO_EFFECT or not compile_source(path, without_directive, flags))
               and compile_source(path, source, flags)
               for variant in read_variant_flags(source)
               for flags in (variant, [*variant, "--strict"]))


def main():
    extension_list = (ROOT / "src/frontend/builtins/extension_list.h").read_text()
    extensions = set(re.findall(r"(?m)^EXTENSION\(_?(\w+),", extension_list))
    assert extensions > NO_EFFECT, "NO_EFFECT has a name that extension_list.h does not"
    untested = set(extensions)
    directories = ("tests/cases", "tests/language/unvalidated", "glsl_corpus")
    for path in sorted(path for name in directories for path in ROOT.glob(f"{name}/**/*.*")):
        source = path.read_text(errors="replace")
        for extension in untested & set(re.findall(DIRECTIVE.format(r"\w+"), source)):
            if uses_extension(path, source, extension):
                untested.remove(extension)
    for extension in sorted(untested):
        print(f"GL_{extension}: no shader in tests/cases or glsl_corpus depends on its directive")
    print(f"{len(extensions) - len(untested)} of {len(extensions)} extensions have a test")
    return 1 if untested else 0


if __name__ == "__main__":
    sys.exit(main())
