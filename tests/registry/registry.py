"""The data of SPIR-V's grammar and Vulkan's registry, keyed by the names that src/ uses."""
import json
import re
from collections import defaultdict
from xml.etree import ElementTree


def parse_minor_version(version):
    """3 for "1.3" or "VK_VERSION_1_3", and None for anything else."""
    found = re.fullmatch(r"(?:VK_(?:API_)?VERSION_)?1[._](\d+)", version or "")
    return int(found[1]) if found else None


class Grammar:
    def __init__(self, path):
        with open(path) as file:
            grammar = json.load(file)
        self.release = "{major_version}.{minor_version} revision {revision}".format(**grammar)
        self.entries = {}  # by the name in spirv.h
        self.numbers = defaultdict(list)  # the entries of each kind and number
        for entry in grammar["instructions"]:
            for name in [entry["opname"], *entry.get("aliases", [])]:
                self.add_entry("Op", "Spv" + name, entry["opcode"], entry)
        for kind in grammar["operand_kinds"]:
            prefix = "Spv" + kind["kind"]
            for entry in kind.get("enumerants", []):
                number = int(str(entry["value"]), 0)
                for name in [entry["enumerant"], *entry.get("aliases", [])]:
                    if kind["category"] == "ValueEnum":
                        self.add_entry(kind["kind"], prefix + name, number, entry)
                    else:
                        self.add_entry(kind["kind"], f"{prefix}{name}Mask", number, entry)
        self.kinds = {kind for kind, _ in self.numbers}
        self.extensions = {name for entry in self.entries.values()
                           for name in entry.get("extensions", [])}

    def add_entry(self, kind, name, number, entry):
        self.entries[name] = {**entry, "kind": kind, "number": number}
        self.numbers[kind, number].append(entry)

    def get_capability_number(self, capability):
        return self.entries["SpvCapability" + capability]["number"]

    def get_field(self, name, key):
        """A list that an entry has, with those of the other names for its number."""
        entry = self.entries[name]
        return {item for element in self.numbers[entry["kind"], entry["number"]]
                for item in element.get(key, [])}

    def get_implied_capabilities(self, name):
        """The numbers of a capability and of all that it declares implicitly."""
        return {self.entries[name]["number"]
                }.union(*(self.get_implied_capabilities("SpvCapability" + element)
                          for element in self.get_field(name, "capabilities")))


class Vulkan:
    def __init__(self, path, grammar):
        root = ElementTree.parse(path).getroot()
        self.release = next(element.find("name").tail.strip() for element in root.iter("type")
                            if element.findtext("name") == "VK_HEADER_VERSION")
        self.extensions = {element.get("name"): element for element in root.findall("*/extension")}
        self.spirv_extensions = {element.get("name"): list(element)
                                 for element in root.iter("spirvextension")}
        self.capabilities = defaultdict(list)  # the ways to enable each, by its number
        for element in root.iter("spirvcapability"):
            if "SpvCapability" + element.get("name") in grammar.entries:
                self.capabilities[grammar.get_capability_number(
                    element.get("name"))] += list(element)

        self.features = {element.get("name") for element in root.iter("enum")
                         if element.get("name", "").startswith("VK_SUBGROUP_FEATURE_")}
        structs = {}
        types = root.findall("types/type[@category='struct']")
        for element in types:
            if re.match(r"VkPhysicalDevice.*Features", element.get("name")):
                structs[element.get("name")] = {member.findtext("name") for member in element}
                self.features |= structs[element.get("name")]
        structs.update({element.get("name"): structs[element.get("alias")] for element in types
                        if element.get("alias") in structs})
        self.features_of = {
            name:
            set().union(*(structs.get(element.get("name"), ()) for element in owner.iter("type")))
            for name, owner in self.extensions.items()}

    def get_promotion_version(self, extension):
        """Returns the minor version to which `extension` was promoted, or 0."""
        return parse_minor_version(self.extensions[extension].get("promotedto")) or 0
