"""Compares the layouts and values in the public header with those in the released one."""

import os
import re
import subprocess
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

HERE = Path(__file__).resolve().parent
CC = os.environ.get("CC", "cc")

# The library allocates these, and returns pointers to them. They may grow, as may the structs
# that start with `size`. All others are passed by value, in arrays or in the device's memory.
LIBRARY_ALLOCATED = {
    "glspv_block", "glspv_descriptor", "glspv_diagnostic", "glspv_finding", "glspv_findings",
    "glspv_include_request", "glspv_module", "glspv_reflection", "glspv_resource", "glspv_result",
    "glspv_specialization_constant",
}
MACROS = ["GLSPV_SPIRV(3)", "GLSPV_HEAP_SLOT(7)"]

Field = namedtuple("Field", "offset size")
Struct = namedtuple("Struct", "size fields")
Header = namedtuple("Header", "structs values")


def get_field_names(body):
    for declaration in body.split(";")[:-1]:
        function = re.search(r"\(\*(\w+)\)", declaration)
        if function:
            yield function[1]
        else:
            yield from re.findall(r"(\w+)\s*(?:,|$)", re.sub(r"\[.*?\]", "", declaration))


def evaluate_expressions(header, expressions):
    """The value of each C expression, from a program that includes the header."""
    prints = "".join(f'printf("%lld\\n", (long long)({e}));\n' for e in expressions)
    source = f'#include "{header}"\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n'
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory) / "probe"
        subprocess.run([CC, "-x", "c", "-", "-o", program], input=source, text=True, check=True)
        return dict(zip(expressions, map(int, subprocess.check_output([program]).split())))


def read_header(path):
    text = subprocess.check_output([CC, "-E", "-P", path], text=True)
    constants = re.findall(r"[{,]\s*(GLSPV_\w+)", text) + MACROS
    sizes, fields = {}, {}
    for name, body in re.findall(r"struct (glspv_\w+)\s*\{(.*?)\};", text, re.DOTALL):
        sizes[name] = f"sizeof(struct {name})"
        fields[name] = {
            field: (f"offsetof(struct {name}, {field})", f"sizeof(((struct {name} *)0)->{field})")
            for field in get_field_names(body)
        }
    layout_expressions = [e for struct in fields.values() for pair in struct.values() for e in pair]
    value = evaluate_expressions(path, constants + list(sizes.values()) + layout_expressions)
    structs = {
        name: Struct(value[size], {f: Field(*map(value.get, e)) for f, e in fields[name].items()})
        for name, size in sizes.items()
    }
    return Header(structs, {name: value[name] for name in constants})


def is_sized(struct):
    return struct.fields.get("size") == Field(0, 4)


def find_growth_errors(old, new):
    """Returns the violations of glspv.h's rules by the fields added to a sized struct."""
    errors = []
    end = old.size
    for name, field in new.fields.items():
        if name in old.fields:
            continue
        if field.offset < old.size:
            errors.append(f"'{name}' lies in the released struct's padding")
        elif field.offset > end:
            errors.append(f"there is padding before '{name}'")
        end = max(end, field.offset + field.size)
    if max(field.offset + field.size for field in new.fields.values()) < new.size:
        errors.append("there is padding at the end")
    return errors


class Compatibility(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.old = read_header(HERE / "stored/glspv.h")
        cls.new = read_header(HERE.parents[1] / "include/glspv/glspv.h")

    def test_enumerators_keep_their_values(self):
        self.assertIn("GLSPV_STAGE_AUTO", self.old.values)
        for name, value in self.old.values.items():
            self.assertEqual(self.new.values.get(name), value, name)

    def test_fields_keep_their_offsets(self):
        self.assertLessEqual(LIBRARY_ALLOCATED, set(self.old.structs))
        for name, old in self.old.structs.items():
            for field, layout in old.fields.items():
                self.assertEqual(self.new.structs[name].fields.get(field), layout, (name, field))

    def test_other_structs_are_unchanged(self):
        for name, old in self.old.structs.items():
            if not is_sized(old) and name not in LIBRARY_ALLOCATED:
                self.assertEqual(self.new.structs[name], old, name)

    def test_sized_structs_grow_without_padding(self):
        for name, new in self.new.structs.items():
            if is_sized(new):
                self.assertEqual(find_growth_errors(self.old.structs.get(name, new), new), [], name)


class GrowthRules(unittest.TestCase):
    def get_errors(self, size, **added):
        fields = {"size": Field(0, 4), "flag": Field(4, 1), "count": Field(8, 4)}
        return find_growth_errors(Struct(12, fields), Struct(size, {**fields, **added}))

    def test_a_field_with_reserved_bytes_passes(self):
        self.assertEqual(self.get_errors(16, strict=Field(12, 1), reserved=Field(13, 3)), [])

    def test_padding_at_the_end_fails(self):
        self.assertEqual(self.get_errors(16, strict=Field(12, 1)), ["there is padding at the end"])

    def test_padding_before_a_field_fails(self):
        self.assertEqual(self.get_errors(24, name=Field(16, 8)), ["there is padding before 'name'"])

    def test_a_field_in_released_padding_fails(self):
        self.assertEqual(self.get_errors(12, strict=Field(5, 1)),
                         ["'strict' lies in the released struct's padding"])


if __name__ == "__main__":
    unittest.main()
