"""Writes the tables that gpu_features.c includes, from Vulkan's registry.

    vulkan_tables.py VK_XML OUTPUT

The tables contain only names and numbers, so the harness can enable features that the installed
Vulkan headers don't declare.
"""
import re
import sys
from xml.etree import ElementTree

CORE = ("VK_VERSION_1_0", "VK_VERSION_1_1", "VK_VERSION_1_2", "VK_VERSION_1_3")


def is_core(name):
    return re.sub(r"^VK_(BASE|COMPUTE|GRAPHICS)_", "VK_", name or "") in CORE


def read_enumerants(root):
    """The value of each name that an enum, a version or an extension defines."""
    values, aliases = {}, {}
    for owner in root.findall("enums") + root.findall("feature") + root.findall("*/extension"):
        for enum in owner.iter("enum"):
            name = enum.get("name")
            if enum.get("alias"):
                aliases[name] = enum.get("alias")
            elif enum.get("bitpos"):
                values[name] = 1 << int(enum.get("bitpos"))
            elif enum.get("offset"):
                extension = int(enum.get("extnumber") or owner.get("number"))
                values[name] = 10**9 + (extension - 1) * 1000 + int(enum.get("offset"))
            elif (enum.get("value") or "").isdigit():
                values[name] = int(enum.get("value"))
    values.update({name: values[alias] for name, alias in aliases.items() if alias in values})
    return values


def get_required_types(owner, types):
    for reference in owner.findall("require/type"):
        found = types.get(reference.get("name"))
        if found is not None:
            yield types[found.get("alias")] if found.get("alias") else found


def get_boolean_members(struct):
    return [member.findtext("name") for member in struct.findall("member")
            if member.findtext("type") == "VkBool32"]


def generate_feature_entries(root, extensions, values):
    types = {
        element.get("name"): element
        for element in root.findall("types/type[@category='struct']")}
    for name, version in (("VkPhysicalDeviceFeatures", 0),
                          ("VkPhysicalDeviceVulkan11Features", 1),
                          ("VkPhysicalDeviceVulkan12Features", 2),
                          ("VkPhysicalDeviceVulkan13Features", 3)):
        for index, member in enumerate(get_boolean_members(types[name])):
            yield f'{{"{member}", NULL, {version}, {index}}}'

    # Vulkan forbids a struct in the same chain as the core struct to which it was promoted.
    core = {struct for version in root.findall("feature") if is_core(version.get("name"))
            for struct in get_required_types(version, types)}
    for extension in extensions:
        for struct in get_required_types(extension, types):
            if "VkPhysicalDeviceFeatures2" in struct.get("structextends", "") \
                    and struct not in core:
                kind = values[struct.find("member").get("values")]
                for index, member in enumerate(get_boolean_members(struct)):
                    yield f'{{"{member}", "{extension.get("name")}", {kind}, {index}}}'


def generate_dependency_entries(extensions):
    for extension in extensions:
        dependencies = extension.get("depends") or extension.get("requires") or ""
        for name in sorted(set(re.findall(r"VK_(?!VERSION)\w+", dependencies))):
            yield f'{{"{extension.get("name")}", "{name}"}}'


def main(registry, output):
    root = ElementTree.parse(registry).getroot()
    values = read_enumerants(root)
    extensions = [element for element in root.findall("extensions/extension[@type='device']")
                  if "vulkan" in element.get("supported").split(",")]
    tables = {
        "feature_entry feature_entries":
        generate_feature_entries(root, extensions, values),
        "dependency_entry dependency_entries":
        generate_dependency_entries(extensions),
        "name_entry promoted_entries": (f'{{"{element.get("name")}"}}' for element in extensions
                                        if is_core(element.get("promotedto"))),
        "bit_entry subgroup_entries": (f'{{"{name}", {value}}}' for name, value in values.items()
                                       if name.startswith("VK_SUBGROUP_FEATURE_")), }
    with open(output, "w") as file:
        for declaration, entries in tables.items():
            body = "".join(f"    {entry},\n" for entry in entries)
            file.write(f"static const struct {declaration}[] = {{\n{body}}};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
