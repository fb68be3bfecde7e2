"""Finds calls whose result depends on the order in which C evaluates arguments.

GCC for x86 goes from right to left and most other compilers from left to right. If two arguments
of one call each make an instruction, a variable or a diagnostic, platforms produce different bytes.
"""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A function that calls one of these, directly or not, has an effect of that kind.
EFFECTS = {"glspv_create_instruction", "glspv_report_diagnostic", "glspv_add_global"}
# These end the compilation, so nothing follows them.
EXITS = {
    "glspv_raise_error", "glspv_fail_with_status", "glspv_fail_at", "glspv_abort_compilation",
    "glspv_check_spirv_limit"}
# Their arguments become an initializer, which compilers evaluate from left to right.
LISTS = {"GLSPV_OPS", "GLSPV_CHILDREN", "if", "for", "while", "switch", "return"}
COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
DEFINITION = re.compile(r"^(\w[^;{}=()]*?)(\w+)\([^;{}]*\)\n\{\n(.*?)^\}", re.M | re.S)
CALL = re.compile(r"\b(\w+)\(")


def strip_comments_and_literals(text):
    return COMMENT_OR_LITERAL.sub(lambda match: " " * len(match[0]), text)


def find_argument_spans(code, start):
    """The spans of the arguments that begin at `start`."""
    depth = 0
    for offset in range(start, len(code)):
        if depth == 0 and code[offset] in ",)":
            yield start, offset
            start = offset + 1
            if code[offset] == ")":
                return
        depth += (code[offset] in "([{") - (code[offset] in ")]}")


class Program:
    def __init__(self, files):
        self.files = {path: strip_comments_and_literals(text) for path, text in files.items()}
        self.bodies = {
            (path if "static" in found[1] and path.endswith(".c") else None, found[2]): found[3]
            for path, code in self.files.items()
            for found in DEFINITION.finditer(code)
        }

    def find_callees(self, path, code):
        return {(path if (path, name) in self.bodies else None, name)
                for name in set(CALL.findall(code)) - EXITS}

    def find_functions_with_effect(self, effect):
        found = {(None, effect)}
        while more := {name for name, callees in self.graph.items() if callees & found} - found:
            found |= more
        return found

    def find_unordered_calls(self):
        """Yields the file, the offset, and the spans of the conflicting arguments."""
        self.graph = {}
        for path, code in self.files.items():
            for found in DEFINITION.finditer(code):
                name = (path if (path, found[2]) in self.bodies else None, found[2])
                self.graph[name] = self.find_callees(path, found[3])
        kinds = [self.find_functions_with_effect(effect) for effect in sorted(EFFECTS)]
        for path, code in self.files.items():
            for call in CALL.finditer(code):
                spans = [] if call[1] in LISTS else find_argument_spans(code, call.end())
                calls = {span: self.find_callees(path, code[slice(*span)]) for span in spans}
                conflicts = max(([s for s in calls if calls[s] & kind] for kind in kinds), key=len)
                if len(conflicts) > 1:
                    yield path, call.start(), conflicts


def read_sources():
    return {str(path.relative_to(ROOT)): path.read_text("utf-8")
            for path in sorted((ROOT / "src").rglob("*.[ch]"))}


class Order(unittest.TestCase):
    def test_two_arguments_with_effects_are_found(self):
        text = "static int make(void)\n{\n    return glspv_create_instruction();\n}\n"
        good = Program({"a.c": text + "int x = f(make(), 1), y = g(GLSPV_OPS(make(), make()));"})
        bad = Program({"a.c": text + "int x = f(make(), 1, h(make()));"})
        self.assertEqual([len(list(p.find_unordered_calls())) for p in (good, bad)], [0, 1])

    def test_the_effects_exist(self):
        self.assertLessEqual(EFFECTS, {name for _, name in Program(read_sources()).bodies})

    def test_no_call_has_two_arguments_with_effects(self):
        program = Program(read_sources())
        locations = [(path, program.files[path].count("\n", 0, offset) + 1)
                     for path, offset, _ in program.find_unordered_calls()]
        self.maxDiff = None
        self.assertEqual(locations, [], "assign all but one of the arguments to variables")


if __name__ == "__main__":
    unittest.main()
