#!/usr/bin/env python3
"""Platform-specific checks of scripts/cross's builds, beyond producing identical bytes.

    tests/cross/platform_test.py Windows|Arm64|Musl|Wasm
"""

import gzip
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The module has the bytes of a line feed and of Ctrl-Z, which a text stream would change.
SHADER = "#version 450\nlayout(location = 0) out int c; // \x1a\nvoid main() { c = 0x1a0a0d0a; }\n"


def run_and_capture(*command, **settings):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, **settings).stdout


class Core:
    def setUp(self):
        self.build = ROOT / f"build-{type(self).__name__.lower()}"
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write_file("a.frag", SHADER)
        self.module = run_and_capture(ROOT / "build/glspv", "a.frag", "-o", "-", cwd=self.directory)

    def write_file(self, name, text):
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / name).write_text(text, "utf-8")

    def read_file(self, name):
        return (self.directory / name).read_bytes()

    def run_glspv(self, *arguments, status=0, **settings):
        process = subprocess.run([self.build / "run", *arguments], cwd=self.directory,
                                 capture_output=True, **settings)
        self.assertEqual(process.returncode, status, process.stderr)
        return process.stderr.decode() if status else process.stdout

    def test_missing_components_are_reported(self):
        self.write_file("a.spvasm", "OpCapability Shader\n")
        for arguments, component in (("a.frag -S", "SPIRV-Tools"),
                                     ("a.frag --validate", "SPIRV-Tools"), ("a.frag --spirv-opt",
                                                                            "SPIRV-Tools"),
                                     ("a.spvasm", "SPIRV-Tools"), ("a.frag --reflect r", "Jansson"),
                                     ("a.frag --check=all", "Jansson"), ("--decode a.frag a.frag",
                                                                         "Jansson"),
                                     ("a.frag --parser=glslang", "glslang")):
            self.assertIn(f"has no {component}", self.run_glspv(*arguments.split(), status=1))
        self.assertEqual(sorted(os.listdir(self.directory)), ["a.frag", "a.spvasm"])

    def test_standard_streams_are_binary(self):
        self.assertEqual(
            self.run_glspv("-fshader-stage=frag", "-", "-o", "-", input=SHADER.encode()),
            self.module)

    def test_only_a_success_replaces_a_file(self):
        self.write_file("bad.frag", "#version 450\nnonsense")
        self.write_file("out", "old" * 1000)
        self.run_glspv("bad.frag", "-o", "out", status=1)
        self.assertEqual(self.read_file("out"), b"old" * 1000)
        self.run_glspv("a.frag", "-o", "out")
        self.assertEqual(self.read_file("out"), self.module)
        self.assertIn("would replace", self.run_glspv("a.frag", "-o", "./a.frag", status=1))
        self.assertIn("cannot write", self.run_glspv("a.frag", "-o", "absent/out", status=1))
        self.assertEqual(sorted(os.listdir(self.directory)), ["a.frag", "bad.frag", "out"])

    def test_paths_and_arguments_are_utf8(self):
        self.write_file("着色 器/é.frag", '#version 450\n#include "тень😀.h"\n')
        self.write_file("着色 器/тень😀.h", SHADER.split("\n", 1)[1])
        self.run_glspv("着色 器/é.frag", "-o", "着色 器/ü.spv")
        self.assertEqual(self.read_file("着色 器/ü.spv"), self.module)
        self.assertIn("'ñ😀.frag'", self.run_glspv("ñ😀.frag", status=1))

    def check_library(self, name):
        run_and_capture("llvm-strip-22", self.build / name, "-o", self.directory / name)
        size = (self.directory / name).stat().st_size
        print(f"{name} has {size} bytes, stripped")
        self.assertLess(size, 2_000_000)
        headers = run_and_capture("llvm-objdump-22", "-p", self.build / name, text=True)
        return {name.lower() for name in re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)}


class Arm64(Core, unittest.TestCase):
    def test_the_library_is_small_and_needs_only_c(self):
        self.assertLessEqual(self.check_library("libglspv.so"),
                             {"libc.so.6", "libm.so.6", "ld-linux-aarch64.so.1"})


class Musl(Core, unittest.TestCase):
    def test_the_program_is_static(self):
        self.assertNotRegex(run_and_capture("objdump", "-p", self.build / "glspv"),
                            b"INTERP|NEEDED")

    def test_the_library_is_small_and_needs_only_c(self):
        self.assertEqual(self.check_library("libglspv.so"), {"libc.so"})


class Wasm(Core, unittest.TestCase):
    def test_the_module_is_small(self):
        size = len(gzip.compress((self.build / "package/glspv.wasm").read_bytes()))
        print(f"glspv.wasm has {size} bytes, compressed")
        self.assertLess(size, 500_000)


class Windows(Core, unittest.TestCase):
    objdump = "x86_64-w64-mingw32-objdump"

    def run_under_wine(self, program, *arguments):
        return self.run_glspv(*arguments, env={**os.environ, "GLSPV_EXE": str(program)})

    def test_the_library_is_small_and_needs_only_c(self):
        self.assertEqual(self.check_library("glspv.dll"),
                         {"kernel32.dll", "msvcrt.dll"})

    def test_each_dll_exports_what_the_native_library_does(self):
        for dll, native in (("glspv", "glspv"), ("shaderc_shared", "glspv-shaderc"),
                            ("glspv-glslang", "glspv-glslang")):
            headers = run_and_capture(self.objdump, "-p", self.build / f"{dll}.dll", text=True)
            symbols = run_and_capture("nm", "-Dj", "--defined-only", ROOT / f"build/lib{native}.so")
            self.assertEqual(sorted(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.M)),
                             sorted(symbols.decode().split()))

    def test_backslashes_and_drives(self):
        drive = "Z:" + str(self.directory).replace("/", "\\")
        self.write_file(
            "src/main.frag", '#version 450\n#include "sub\\near.h"\n#include <far.h>\n'
            f'#include "{drive}\\whole.h"\n')
        self.write_file("src/sub/near.h", '#include "nearer.h"\n')
        self.write_file("src/sub/nearer.h", "")
        self.write_file("my inc/far.h", "")
        self.write_file("whole.h", SHADER.split("\n", 1)[1])
        self.run_glspv("-c", "-MD", f"{drive}\\src\\main.frag", "-I", "my inc\\")
        self.assertEqual(self.read_file("main.frag.spv"), self.module)
        self.assertEqual(self.read_file("main.frag.spv.d").decode(),
                         rf"main.frag.spv: {drive}\src\main.frag {drive}\src\sub\near.h "
                         rf"{drive}\src\sub\nearer.h my\ inc\far.h {drive}\whole.h" "\n")
        self.assertIn("would replace", self.run_glspv("a.frag", "-o", f"{drive}\\A.FRAG", status=1))

    def test_nul_is_a_device(self):
        self.run_glspv("a.frag", "-o", "NUL")
        self.assertEqual(os.listdir(self.directory), ["a.frag"])

    def test_zip_contains_working_programs_and_libraries(self):
        with zipfile.ZipFile(max(self.build.glob("glspv-*-windows-x86_64.zip"))) as package:
            package.extractall(self.directory)
        tree = next(self.directory.glob("glspv-*"))
        self.run_under_wine(tree / "lib/glspv/bin/glslangValidator.exe", "a.frag", "-S", "frag")
        self.run_under_wine(tree / "lib/glspv/bin/glslc.exe", "a.frag")
        self.assertEqual(self.read_file("a.spv"), self.module)

        shutil.copytree("/usr/include/shaderc", tree / "include/shaderc")
        client = tree / "bin/client.exe"
        run_and_capture("clang-22", "--target=x86_64-w64-mingw32", "-std=c23",
                        ROOT / "tests/cross/dll_client.c", "-DSHADERC_SHAREDLIB",
                        f"-I{tree}/include", f"-L{tree}/lib", "-lglspv", "-lshaderc_shared", "-o",
                        client)
        self.assertEqual(self.run_under_wine(client, SHADER), self.module * 2)


if __name__ == "__main__":
    unittest.main()
