"""Checks the translator's numbers and tables against SPIR-V's grammar and Vulkan's registry.

    registry_test.py GRAMMAR VK_XML COMPILER [FLAG...]

It reads the sources as the preprocessor leaves them, so it finds new rows and tables by itself.

The two files can be older than the extensions that we translate: conda-forge's lag by months. A
name that they lack can't be told from a misspelt one. It is not checked, and is printed as such.
For SPIR-V's numbers the validator covers that gap, on each test shader.
"""
import re
import subprocess
import sys
from pathlib import Path

from registry import Grammar, Vulkan, parse_minor_version

ROOT = Path(__file__).resolve().parents[2]
NUMBERS = ROOT / "src/builder/spirv.h"
BACKPORTS = ROOT / "src/builder/spirv_backports.h"
# Two extensions give each of these, and the instruction that needs it says which.
SHARED_CAPABILITIES = {"SpvCapabilityCooperativeMatrixReductionsNV",
                       "SpvCapabilityCooperativeMatrixPerElementOperationsNV"}
NAME = r"\bSpv[A-Z]\w+"


class Sources:
    def __init__(self, compiler):
        files = [file for directory in ("builder", "translator")
                 for file in sorted((ROOT / "src" / directory).rglob("*.c"))]
        # With spirv.h left out, SPIR-V's names stay names, and occur only where they are used.
        self.text = subprocess.run(
            [*compiler, "-E", "-P", "-DGLSPV_BUILDER_SPIRV_H", f"-I{ROOT}/src",
             f"-I{ROOT}/include", *files], check=True, capture_output=True, text=True).stdout
        self.text = re.sub(r'"\s+"', "", self.text)
        self.names = set(re.findall(NAME, self.text))

    def read_table(self, table):
        """The cells of each row of a table: strings, names, numbers, and None for nullptr."""
        body = re.search(rf"\b{table}\[\] = \{{(.*?)\}};", self.text, re.DOTALL)[1]
        rows = [[cell.strip() for cell in row.split(",") if cell.strip()]
                for row in re.findall(r"\{(.*?)\}", body, re.DOTALL)]
        assert rows, table
        return [[None if cell == "nullptr" else int(cell) if cell.isdigit() else cell.strip('"')
                 for cell in row] for row in rows]


class Checks:
    def __init__(self, grammar, vulkan, sources):
        self.grammar, self.vulkan, self.sources = grammar, vulkan, sources
        self.capability_entries = sources.read_table("capability_entries")
        self.extension_entries = sources.read_table("extension_entries")
        self.feature_entries = sources.read_table("feature_entries")
        self.passed, self.failures, self.unchecked = 0, set(), set()

    def expect(self, condition, failure):
        if condition:
            self.passed += 1
        else:
            self.failures.add(failure)

    def is_known(self, name, names):
        if name not in names:
            self.unchecked.add(name)
        return name in names

    def check_numbers(self):
        """Each backported number equals the grammar's. Those of spirv.h are not in the grammar."""
        definitions = [(file, *definition) for file in (NUMBERS, BACKPORTS) for definition
                       in re.findall(rf"#define ({NAME})\s+(?:\\\s+)?(.+)", file.read_text())]
        for file, name, text in definitions:
            expected_file = BACKPORTS if name in self.grammar.entries else NUMBERS
            self.expect(file == expected_file, f"{name} belongs in {expected_file.name}")
            number = int(re.match(r"0x[0-9a-fA-F]+|\d+", text)[0], 0)
            if self.is_known(name, self.grammar.entries):
                expected = self.grammar.entries[name]["number"]
                self.expect(number == expected, f"{name} is {expected}, not {number}")
            else:
                kind = max((kind for kind in self.grammar.kinds if name.startswith("Spv" + kind)),
                           key=len, default=None)
                # An extension that was promoted to another keeps its numbers, under another suffix.
                stem = re.sub(r"[A-Z]+(Mask)?$", "", name[len(f"Spv{kind}"):])
                for entry in self.grammar.numbers.get((kind, number), []):
                    owner = entry.get("enumerant") or entry["opname"][len("Op"):]
                    self.expect(owner.startswith(stem), f"{name} has the number of {owner}")
        for file in (ROOT / "src").rglob("*.[ch]"):
            if file in (NUMBERS, BACKPORTS):
                continue
            misplaced = re.findall(rf"#define ({NAME})", file.read_text())
            self.expect(not misplaced,
                        f"{file.name} defines {misplaced}, which belong in {NUMBERS.name}")

    def check_rows_with_capabilities(self):
        """In any table, a row's capability enables the row's opcodes, built-ins and so on."""
        for row in set(re.findall(r"\{[^{};]*SpvCapability[^{};]*\}", self.sources.text)):
            names = re.findall(NAME, row)
            if not all([self.is_known(name, self.grammar.entries) for name in names]):
                continue
            given = [name for name in names if name.startswith("SpvCapability")]
            enabled = set().union(*map(self.grammar.get_implied_capabilities, given
                                       + ["SpvCapabilityShader"]))
            # A storage class is what a row is looked up by, so it is enabled already.
            for name in set(names) - set(given):
                if name.startswith("SpvStorageClass"):
                    continue
                needed = self.grammar.get_field(name, "capabilities")
                self.expect(
                    not needed or enabled & set(map(self.grammar.get_capability_number, needed)),
                    f"{name} needs one of {sorted(needed)}, but its row has {given}")

    def check_capabilities_have_rows(self):
        listed = {self.grammar.entries[row[0]]["number"] for row in self.capability_entries
                  if row[0] in self.grammar.entries}
        for name in self.sources.names:
            if not name.startswith("SpvCapability") or not self.is_known(
                    name, self.grammar.entries):
                continue
            number = self.grammar.entries[name]["number"]
            enablers = self.vulkan.capabilities.get(number, [])
            features = {enabler.get("feature") or enabler.get("value") for enabler in enablers}
            optional = len(features) == 1 and None not in features
            if self.grammar.get_field(name, "extensions") or optional:
                self.expect(number in listed, f"{name} needs an entry in capability_entries")

    def check_capability_rows(self):
        extensions = {row[0] for row in self.extension_entries}
        for name, feature, extension, *_ in self.capability_entries:
            self.expect(not extension or extension in extensions,
                        f"{extension} needs an entry in extension_entries")
            if not self.is_known(name, self.grammar.entries):
                continue
            expected = self.grammar.get_field(name, "extensions")
            if name in SHARED_CAPABILITIES:
                self.expect(not extension, f"{name} has more than one extension")
            elif not extension:
                # A capability may leave its extension to one that it is built on.
                inherited = {
                    element
                    for base in self.grammar.get_field(name, "capabilities")
                    for element in self.grammar.get_field("SpvCapability" + base, "extensions")}
                self.expect(not expected or expected & inherited,
                            f"{name} needs one of {sorted(expected)}")
            elif self.is_known(extension, self.grammar.extensions):
                self.expect(extension in expected,
                            f"{name} is in {sorted(expected)}, not {extension}")
            self.check_capability_feature(name, feature)

    def check_capability_feature(self, capability, feature):
        enablers = self.vulkan.capabilities.get(self.grammar.entries[capability]["number"])
        if not enablers:
            self.unchecked.add(f"the feature of {capability}")
            return
        expected = {enabler.get("feature") or enabler.get("value") for enabler in enablers} - {None}
        if feature:
            # Where the registry names only an extension, any feature of that will do.
            expected = expected or {
                element
                for enabler in enablers
                for element in self.vulkan.features_of.get(enabler.get("extension"), ())}
            self.expect(feature in expected,
                        f"{capability} needs {sorted(expected)}, not {feature}")
        else:
            # Among several features, the translator chooses by what the shader does.
            free = any(enabler.get("version") or enabler.get("extension") for enabler in enablers)
            self.expect(free or len(expected) > 1, f"{capability} needs {sorted(expected)}")

    def check_extension_rows(self):
        for name, extension, core_in_spirv, _, core_in_vulkan in self.extension_entries:
            versions = {parse_minor_version(entry.get("version", "1.0"))
                        for entry in self.grammar.entries.values()
                        if name in entry.get("extensions", [])}
            if core_in_spirv and versions:
                self.expect(core_in_spirv in versions, f"{name} isn't core in 1.{core_in_spirv}")
            if not self.is_known(name, self.vulkan.spirv_extensions):
                continue
            enablers = self.vulkan.spirv_extensions[name]
            expected = {enabler.get("extension") for enabler in enablers} - {None}
            self.expect(extension in expected, f"{name} needs {sorted(expected)}, not {extension}")
            version = min({parse_minor_version(enabler.get("version"))
                           for enabler in enablers} - {None}, default=0)
            self.expect(core_in_vulkan == version,
                        f"{name} has core_in_vulkan {version}, not {core_in_vulkan}")
        listed = {row[0] for row in self.extension_entries}
        for name in set(re.findall(r'"(SPV_\w+)"', self.sources.text)):
            self.expect(name in listed, f"{name} needs an entry in extension_entries")

    def check_feature_rows(self):
        for name, extension, core_in_vulkan in self.feature_entries:
            if not self.is_known(name, self.vulkan.features) or not extension:
                continue
            if self.is_known(extension, self.vulkan.extensions):
                self.expect(name in self.vulkan.features_of[extension],
                            f"{name} is no feature of {extension}")
                version = self.vulkan.get_promotion_version(extension)
                self.expect(core_in_vulkan == version,
                            f"{name} has core_in_vulkan {version}, not {core_in_vulkan}")
        listed = {row[1]
                  for row in self.capability_entries} | {row[0]
                                                         for row in self.feature_entries}
        for name in set(re.findall(r'glspv_require_vulkan_feature\(\w+, "(\w+)"',
                                   self.sources.text)):
            self.expect(name in listed, f"{name} needs an entry in feature_entries")


def main(grammar_file, registry_file, *compiler):
    grammar = Grammar(grammar_file)
    vulkan = Vulkan(registry_file, grammar)
    checks = Checks(grammar, vulkan, Sources(compiler))
    checks.check_numbers()
    checks.check_rows_with_capabilities()
    checks.check_capabilities_have_rows()
    checks.check_capability_rows()
    checks.check_extension_rows()
    checks.check_feature_rows()
    for name in sorted(checks.unchecked):
        print(f"not checked: {name}")
    for failure in sorted(checks.failures):
        print(f"FAIL {failure}")
    print(f"{checks.passed} passed, {len(checks.failures)} failed, {len(checks.unchecked)} not "
          f"checked, being absent from SPIR-V {grammar.release} or vk.xml {vulkan.release}")
    return bool(checks.failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
