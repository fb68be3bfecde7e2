"""Fails if a file of the translator includes a header that its directory must not depend on.

Usage: includes_test.py TRANSLATOR_DIRECTORY
"""
import re
import sys
from pathlib import Path

# A directory may include the header of any directory whose rank is no higher than its own.
RANKS = {"interface": 1, "types": 2, "debug": 3, "memory": 4, "operations": 5, "code": 5,
         "instrumentation": 6}


def is_allowed(file, header):
    directory = file.parent.name
    if header.parts[0] != "translator":
        if header.parts[0] == "optimizer":
            return file == Path("module.c")
        return header.parts[0] in ("support", "tree", "builder") or directory == "instrumentation"
    header = header.relative_to("translator")
    other = header.parent.name
    if other in ("", directory):
        return True
    rank = RANKS["instrumentation"] if file == Path("module.c") else RANKS.get(directory, 0)
    if header == Path("instrumentation/hooks.h"):
        return rank >= RANKS["memory"]
    return header.stem == other and other in RANKS and RANKS[other] <= rank


def main():
    root = Path(sys.argv[1])
    passed = failed = 0
    for path in sorted(root.rglob("*.[ch]")):
        file = path.relative_to(root)
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
            if is_allowed(file, Path(header)):
                passed += 1
            else:
                failed += 1
                print(f"FAIL {file} must not include {header}")
    print(f"{passed} passed, {failed} failed")
    return failed != 0 or passed == 0


if __name__ == "__main__":
    sys.exit(main())
