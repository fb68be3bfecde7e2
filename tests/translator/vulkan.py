"""Just enough Vulkan, through ctypes and the registry, to create pipelines under validation."""
import ctypes as c
import re
import xml.etree.ElementTree as xml

SCALARS = {"float": c.c_float, "size_t": c.c_size_t, "char": c.c_char, "uint8_t": c.c_uint8,
           "uint64_t": c.c_uint64, "VkDeviceSize": c.c_uint64}


class Vulkan:
    """The loader, with the registry's structs and enumerants by name."""

    def __init__(self, registry):
        root = xml.parse(registry).getroot()
        self.library = c.CDLL("libvulkan.so.1")
        self.types = {t.get("name") or t.findtext("name", ""): t
                      for t in root.iterfind("types/type")}
        self.extensions = {e.get("name"): e for e in root.iterfind("extensions/extension")}
        self.values, self.structs, self.retained = {}, {}, []
        for owner in [*root.iterfind("enums"), *root.iterfind("feature"),
                      *self.extensions.values()]:
            for enum in owner.iter("enum"):
                self.record_value(enum, owner.get("number"))

    def record_value(self, enum, extension):
        name = enum.get("name")
        if enum.get("offset"):
            number = int(enum.get("extnumber") or extension)
            self.values[name] = 10**9 + 1000 * (number - 1) + int(enum.get("offset"))
        elif enum.get("bitpos"):
            self.values[name] = 1 << int(enum.get("bitpos"))
        elif enum.get("value", "").isdigit():
            self.values[name] = int(enum.get("value"))

    def get_members(self, struct):
        return [m for m in self.types[struct].iterfind("member") if m.get("api") != "vulkansc"]

    def get_field_type(self, member):
        name = member.findtext("type")
        text = "".join(member.itertext()).replace(member.findtext("comment") or "\0", "")
        category = self.types[name].get("category") if name in self.types else None
        if "*" in text or category == "handle" or name.startswith("PFN_"):
            return c.c_void_p
        base = self.get_struct_type(name) if category == "struct" else SCALARS.get(name, c.c_uint32)
        for length in re.findall(r"\[(\w+)\]", text):
            base *= self.values.get(length) or int(length)
        return base

    def get_struct_type(self, name):
        if name not in self.structs:
            fields = [(m.findtext("name"), self.get_field_type(m)) for m in self.get_members(name)]
            self.structs[name] = type(name, (c.Structure,), {"_fields_": fields})
        return self.structs[name]

    def get_address(self, value):
        """Returns the address of a string, a struct or a list of either, and retains it."""
        if isinstance(value, list):
            items = [c.c_void_p(self.get_address(v)) if isinstance(v, str) else v for v in value]
            value = (type(items[0]) * len(items))(*items) if items else c.c_void_p()
        elif isinstance(value, (str, bytes)):
            value = c.create_string_buffer(value.encode() if isinstance(value, str) else value)
        self.retained.append(value)
        return c.addressof(value)

    def create_struct(self, name, **fields):
        """A struct with its sType. A field that starts with `p` and a capital gets an address."""
        value = self.get_struct_type(name)()
        if self.get_members(name)[0].get("values"):
            value.sType = self.values[self.get_members(name)[0].get("values")]
        for key, item in fields.items():
            is_pointer = re.match("pp?[A-Z]", key) and item is not None
            setattr(value, key, self.get_address(item) if is_pointer else item)
        return value

    def create_object(self, function, *arguments):
        """Calls a function whose last parameter receives a handle. None if it fails."""
        handle = c.c_void_p()
        arguments = [c.byref(a) if isinstance(a, c.Structure) else a for a in arguments]
        return None if getattr(self.library, function)(*arguments, c.byref(handle)) else handle
