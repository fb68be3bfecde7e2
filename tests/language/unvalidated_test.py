"""Tests the extensions that SPIRV-Tools 2026.4 can neither validate nor disassemble.

Usage: unvalidated_test.py COMPILER

Each instruction is compared with its operand list in the SPIR-V extension's specification.
"""

import struct
import subprocess
import sys
import unittest
from pathlib import Path

COMPILER = sys.argv.pop(1)
DIRECTORY = Path(__file__).resolve().parent / "unvalidated"
MODES = ([], ["-O"], ["-gV"])

OP_CAPABILITY, OP_DECORATE, BUILT_IN, HEADER_WORD_COUNT = 17, 71, 11, 5
# The opcodes that format_id() expands: their names, and the index of their result id.
DEFINITIONS = {
    20: ("bool", 0), 21: ("int", 0), 22: ("float", 0), 23: ("vector", 0), 24: ("matrix", 0),
    5288: ("long_vector", 0), 5387: ("coopvecmat", 0), 41: ("true", 1), 42: ("false", 1),
    43: ("constant", 1), 50: ("spec", 1), 59: ("variable", 1), 65: ("element", 1),
    61: ("value", 1), 80: ("value", 1), 5450: ("value", 1), 5453: ("value", 1),
}


def run_compiler(name, flags):
    command = [COMPILER, "--target-env=vulkan1.3", *flags, DIRECTORY / name, "-o", "-"]
    return subprocess.run(command, capture_output=True, check=False)


class Module:
    def __init__(self, name, flags):
        process = run_compiler(name, flags)
        assert process.returncode == 0, process.stderr.decode()
        self.binary = process.stdout
        words = struct.unpack(f"={len(self.binary) // 4}I", self.binary)
        self.instructions, self.definitions = [], {}
        index = HEADER_WORD_COUNT
        while index < len(words):
            word_count, opcode = divmod(words[index], 1 << 16)
            operands = words[index + 1:index + word_count]
            self.instructions.append((opcode, operands))
            if opcode in DEFINITIONS:
                kind, result_index = DEFINITIONS[opcode]
                self.definitions[operands[result_index]] = (kind, operands)
            index += word_count

    def find_operands(self, opcode):
        return [operands for found, operands in self.instructions if found == opcode]

    def format_id(self, result_id):
        """Returns a type's name, a constant's value, or the type of any other value."""
        kind, operands = self.definitions[result_id]
        if kind == "int":
            return f"{'i' if operands[2] else 'u'}{operands[1]}"
        if kind == "float":
            return f"f{operands[1]}"
        if kind in ("vector", "matrix"):
            return f"{self.format_id(operands[1])}x{operands[2]}"
        if kind == "long_vector":
            return "x".join(map(self.format_id, operands[1:]))
        if kind == "coopvecmat":
            return f"<{','.join(map(self.format_id, operands[1:]))}>"
        if kind == "constant":
            return str(operands[2])
        if kind == "spec":
            return f"spec({operands[2]})"
        if kind == "element":
            return f"&[{self.format_id(operands[-1])}]"
        return self.format_id(operands[0]) if kind == "value" else kind

    def format_instruction(self, opcode, has_result=True, has_mask=False):
        """Formats the operands, except the result id, of the only instruction with `opcode`."""
        [operands] = self.find_operands(opcode)
        ids = [*operands[:1], *operands[2:]] if has_result else list(operands)
        mask = [f"mask({ids.pop()})"] if has_mask else []
        return " ".join([*map(self.format_id, ids), *mask])


class UnvalidatedExtensionTest(unittest.TestCase):
    def assert_errors(self, name, errors):
        for statement, message in errors.items():
            with self.subTest(statement):
                process = run_compiler(name, [f"-DSTATEMENT={statement}"])
                self.assertEqual(process.returncode, 1)
                self.assertIn(message, process.stderr.decode())

    def test_cooperative_vector_instructions(self):
        for flags in MODES:
            module = Module("cooperative-vector.comp", flags)
            self.assertIn(b"SPV_EXT_cooperative_vector\0", module.binary)
            self.assertLess({(5454,), (5455,)}, set(module.find_operands(OP_CAPABILITY)))
            self.assertEqual(module.format_instruction(5450), "<3,4,8,0> &[16] spec(2) true 5")
            self.assertEqual(module.format_instruction(5452, has_mask=True),
                             "i32x4 <3,4,8,0> u32x2 1000491000 i32x4 mask(12)")
            self.assertEqual(module.format_instruction(5451, has_mask=True),
                             "f32x4 <3,4,8,0> i32x8 3 mask(2)")
            self.assertEqual(module.format_instruction(5453), "<1,2,6,2> f16x2 f16x6")
            self.assertEqual(module.format_instruction(5454, has_result=False),
                             "&[32] <1,2,6,2> 3 7")

    def test_cooperative_vector_errors(self):
        self.assert_errors("cooperative-vector.comp", {
            "coopvecmatEXT<11, 4, 4, 0> m": "component type 11",
            "coopvecmatEXT<0, 0, 4, 0> m": "type parameter 0 is out of range",
            "coopvecmatEXT<0, 4, 4, 1> m": "gl_MatrixUseA or gl_MatrixUseAccumulator",
            "coopVecMatrixLoadEXT(product, weights, 0, 0, 0, false)": "with gl_MatrixUseA",
            "coopVecMatrixLoadEXT(matrix, weights, 0, 0, 0, true)": "an optimal layout",
            "coopVecMatrixLoadEXT(matrix, weights, 0, 0, 4, false)": "MatrixLayout constant",
            "coopVecMatrixAccumulateEXT(product, weights, 0, 0, 3)": "'readonly'",
            "coopVecMatMulEXT(a, matrix, packed_input, 1000491000)": "matrix requires 4",
            "coopVecMatMulEXT(sum, matrix, sum, 1)": "matrix requires 8",
            "coopVecMatMulEXT(sum, matrix, bias, 1000491000)": "a packed input",
            "coopVecMatMulEXT(sum, matrix, 1.0, 1)": "vector of numbers, not 'float'",
            "coopVecOuterProductEXT(product, sum.xy, vector<int, 6>(0))": "one component type",
            "matrix == matrix": "coopvecmatEXT<3, 4, 8, 0>",
        })

    def test_multi_level_instructions(self):
        expected = {
            5193: "i32 2", 5194: "i32 3", 5195: "f32x3x4 4", 5196: "f32x3x4 5",
            5197: "u32 variable 1", 5198: "i32 variable 0 6", 5199: "i32 variable 1 7",
            5200: "f32x3x4 variable 0 8", 5201: "f32x3x4 variable 1 9",
        }
        for flags in MODES:
            module = Module("multi-level.rchit", flags)
            self.assertIn(b"SPV_AMDX_multi_level_acceleration_structure\0", module.binary)
            self.assertLess({(5191,), (5192,)}, set(module.find_operands(OP_CAPABILITY)))
            decorations = [operands[1:] for operands in module.find_operands(OP_DECORATE)]
            self.assertIn((BUILT_IN, 5190), decorations)
            self.assertEqual({opcode: module.format_instruction(opcode) for opcode in expected},
                             expected)

    def test_multi_level_errors(self):
        self.assert_errors("multi-level.rchit", {
            "rayQueryGetIntersectionInstanceLevelAMDX(query, ids.x > 0)": "must be a constant",
            "gl_HitInstanceLevelAMDX = 1": "l-value required",
        })


if __name__ == "__main__":
    unittest.main()
