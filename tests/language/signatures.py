#!/usr/bin/env python3
"""Checks that a reference compiler accepts every built-in signature that glspv declares.

    signatures.py GLSPV_SIGNATURES GLSLC

The arguments of each call are parameters, so errors about what an argument must be are expected.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

UNKNOWN = re.compile(
    "no matching overloaded|cannot convert|undeclared|syntax error|extension not|not supported"
)

KNOWN_FAILURES = re.compile("|".join([
    # glslang declares these from release 16.7 on.
    r"i16vec\d r = halfBitsToInt16", "ballotAMD", r"\([iu]sampler.*textureFootprint",
    "AMDX",
    # glslang does not have this extension.
    "GL_EXT_gpu_shader4", r"= truncate\(",
]))


def check_file(path):
    """Returns the number of calls in the file, and those that the reference compiler rejects."""
    lines = path.read_text().splitlines()
    process = subprocess.run(
        [sys.argv[2], "--target-env=vulkan1.3", "-c", path, "-o", f"{path}.spv"],
        capture_output=True, text=True)
    if process.returncode not in (0, 1):
        return 0, [f"{path.name}: the reference compiler exited with status {process.returncode}"]
    unknown = {}
    for number, message in re.findall(r":(\d+): error: (.*)", process.stderr):
        line = lines[min(int(number), len(lines)) - 1]
        if UNKNOWN.search(message) and not KNOWN_FAILURES.search(line):
            unknown.setdefault(number, f"{path.name}: {line}: {message}")
    return sum(line.startswith("void f") for line in lines), list(unknown.values())


def main():
    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor() as pool:
        subprocess.run([sys.argv[1], directory], check=True)
        results = list(pool.map(check_file, sorted(Path(directory).iterdir())))
    calls = sum(count for count, _ in results)
    failures = [failure for _, failures in results for failure in failures]
    print(*failures, f"{calls - len(failures)} of {calls} signatures are known", sep="\n")
    return 1 if failures or not calls else 0


if __name__ == "__main__":
    sys.exit(main())
