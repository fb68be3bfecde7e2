"""Creates each shader's pipeline under the validation layer, with only the listed features on.

Usage: pipelines_test.py GLSPV VK_XML DIRECTORY...

The pipelines have no real layout, so the layer stops most before the driver sees them. Only its
feature and extension errors count. A shader that needs an unsupported feature is not run.
"""
import ctypes as c
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from vulkan import Vulkan

STAGES = {"vert": 1, "tesc": 2, "tese": 4, "geom": 8, "frag": 16, "comp": 32}
COMPANION_STAGES = {
    "vert": "void main() { gl_Position = vec4(0); }",
    "tesc": "layout(vertices = 3) out; void main() {}",
    "tese": "layout(triangles) in; void main() {}",
    "frag": "void main() {}"}
ABOUT_FEATURES = re.compile(
    r"VUID-VkShaderModuleCreateInfo-pCode-(01091|04147|08740|08742)|FeatureNotEnabled"
    r"|VUID-VkPipelineShaderStageCreateInfo-stage-0070[45]|VUID-RuntimeSpirv-[\w-]+")
# RuntimeSpirv rules on how stages match, and on limits.
ABOUT_OTHERS = re.compile(r"-(OpEntryPoint-\d+|Location-\d+|[xyz]-\d+|Workgroup-06530)\b")
CALLBACK = c.CFUNCTYPE(c.c_uint32, c.c_uint32, c.c_uint32, c.c_void_p, c.c_void_p)


class Layer:
    """An instance for one version of Vulkan, and its CPU device."""

    def __init__(self, vk, minor):
        self.vk, self.minor, self.messages = vk, minor, []
        self.stops_calls = True  # keeps an invalid call from the driver
        self.callback = CALLBACK(self.record_message)
        self.instance = vk.create_object(
            "vkCreateInstance",
            vk.create_struct(
                "VkInstanceCreateInfo",
                pApplicationInfo=vk.create_struct("VkApplicationInfo",
                                                  apiVersion=1 << 22 | minor << 12),
                enabledLayerCount=1, ppEnabledLayerNames=["VK_LAYER_KHRONOS_validation"],
                enabledExtensionCount=2, ppEnabledExtensionNames=[
                    "VK_EXT_debug_utils", "VK_KHR_get_physical_device_properties2"]), None)
        if not self.instance:
            sys.exit("no Vulkan instance with the validation layer")
        self.create_messenger()
        self.physical = self.find_cpu_device()

    def record_message(self, severity, kinds, data, user):
        struct = self.vk.get_struct_type("VkDebugUtilsMessengerCallbackDataEXT")
        self.messages.append(c.string_at(struct.from_address(data).pMessage).decode())
        return self.stops_calls

    def create_messenger(self):
        find = self.vk.library.vkGetInstanceProcAddr
        find.restype = c.CFUNCTYPE(c.c_int, *[c.c_void_p] * 4)
        info = self.vk.create_struct("VkDebugUtilsMessengerCreateInfoEXT", messageSeverity=0x1000,
                                     messageType=2,
                                     pfnUserCallback=c.cast(self.callback, c.c_void_p))
        find(self.instance, b"vkCreateDebugUtilsMessengerEXT")(
            self.instance, c.byref(info), None, c.byref(c.c_void_p()))

    def find_cpu_device(self):
        count, devices = c.c_uint32(16), (c.c_void_p * 16)()
        self.vk.library.vkEnumeratePhysicalDevices(self.instance, c.byref(count), devices)
        for device in map(c.c_void_p, devices[:count.value]):
            properties = self.vk.create_struct("VkPhysicalDeviceProperties")
            self.vk.library.vkGetPhysicalDeviceProperties(device, c.byref(properties))
            if properties.deviceType == self.vk.values["VK_PHYSICAL_DEVICE_TYPE_CPU"]:
                return device
        sys.exit("no lavapipe")

    def find_feature_struct(self, feature):
        """The struct that enables a feature; None for a property, or if the registry lacks it."""
        core = [f"VkPhysicalDeviceVulkan1{minor}Features" for minor in range(1, self.minor + 1)]
        others = [name for name, struct in self.vk.types.items() if "PhysicalDeviceVulkan1"
                  not in name and "VkDeviceCreateInfo" in struct.get("structextends", "")]
        for name in ["VkPhysicalDeviceFeatures", *(core if self.minor >= 2 else []), *others]:
            if any(member.findtext("name") == feature for member in self.vk.get_members(name)):
                return name
        return None

    def add_dependencies(self, extensions):
        required = list(extensions)
        for name in required:
            entry = self.vk.extensions[name]
            for other in re.findall(r"VK_[A-Z]+_[a-z0-9]\w+", entry.get("requires")
                                    or entry.get("depends", "")):
                if other not in required and other in self.vk.extensions and \
                        self.vk.extensions[other].get("type") == "device":
                    required.append(other)
        return required

    def create_device(self, features, extensions):
        """A device with exactly these, or None."""
        vk, structs, chain = self.vk, {}, None
        if any(name not in vk.extensions for name in extensions):
            return None
        for feature in features:
            if name := self.find_feature_struct(feature):
                structs.setdefault(name, {})[feature] = 1
        core = vk.create_struct("VkPhysicalDeviceFeatures",
                                **structs.pop("VkPhysicalDeviceFeatures", {}))
        for name, fields in structs.items():
            chain = vk.create_struct(name, pNext=chain, **fields)
        queue = vk.create_struct("VkDeviceQueueCreateInfo", queueCount=1,
                                 pQueuePriorities=c.c_float(1))
        extensions = self.add_dependencies(extensions)
        return vk.create_object("vkCreateDevice", self.physical, vk.create_struct(
            "VkDeviceCreateInfo", pNext=chain, queueCreateInfoCount=1, pQueueCreateInfos=queue,
            enabledExtensionCount=len(extensions), ppEnabledExtensionNames=extensions,
            pEnabledFeatures=core), None)

    def create_graphics_pipeline(self, device, layout, stages, patches):
        vk = self.vk
        render_pass = vk.create_object("vkCreateRenderPass", device, vk.create_struct(
            "VkRenderPassCreateInfo", subpassCount=1,
            pSubpasses=vk.create_struct("VkSubpassDescription")), None)
        vk.create_object(
            "vkCreateGraphicsPipelines", device, None, 1,
            vk.create_struct(
                "VkGraphicsPipelineCreateInfo", stageCount=len(stages), pStages=stages,
                layout=layout, renderPass=render_pass,
                pVertexInputState=vk.create_struct("VkPipelineVertexInputStateCreateInfo"),
                pInputAssemblyState=vk.create_struct("VkPipelineInputAssemblyStateCreateInfo",
                                                     topology=10 if patches else 3),
                pTessellationState=vk.create_struct("VkPipelineTessellationStateCreateInfo",
                                                    patchControlPoints=3),
                pViewportState=vk.create_struct(
                    "VkPipelineViewportStateCreateInfo", viewportCount=1, scissorCount=1,
                    pViewports=vk.create_struct("VkViewport", width=1,
                                                height=1), pScissors=vk.create_struct("VkRect2D")),
                pRasterizationState=vk.create_struct("VkPipelineRasterizationStateCreateInfo",
                                                     lineWidth=1),
                pMultisampleState=vk.create_struct("VkPipelineMultisampleStateCreateInfo",
                                                   rasterizationSamples=1)), None)

    def get_feature_errors(self, modules, features, extensions):
        """Returns the layer's feature errors; None if the device cannot be created."""
        vk, device = self.vk, self.create_device(features, extensions)
        if not device:
            return None
        self.messages, stages = [], []
        for stage, code in modules.items():
            info = vk.create_struct("VkShaderModuleCreateInfo", codeSize=len(code), pCode=code)
            stages.append(
                vk.create_struct(
                    "VkPipelineShaderStageCreateInfo", stage=STAGES[stage],
                    module=vk.create_object("vkCreateShaderModule", device, info,
                                            None), pName="main"))
        layout = vk.create_object("vkCreatePipelineLayout", device,
                                  vk.create_struct("VkPipelineLayoutCreateInfo"), None)
        made = all(stage.module for stage in stages)
        if made and "comp" in modules:
            vk.create_object(
                "vkCreateComputePipelines", device, None, 1,
                vk.create_struct("VkComputePipelineCreateInfo", stage=stages[0], layout=layout),
                None)
        elif made:
            self.create_graphics_pipeline(device, layout, stages, "tese" in modules)
        found = [m for m in self.messages if ABOUT_FEATURES.search(m) and
                 not ABOUT_OTHERS.search(m)]
        self.stops_calls = False  # the device is destroyed with its objects
        vk.library.vkDestroyDevice(device, None)
        self.stops_calls = True
        return found if made or found else None


def compile_file(compiler, path, flags, scratch):
    """Returns the module, its features and its extensions."""
    output = subprocess.check_output(
        [compiler, *flags, "--print-features", path, "-o", scratch / "a.spv"], text=True)
    rows = [line.split() for line in output.splitlines()]
    return ((scratch / "a.spv").read_bytes(),
            *([row[2] for row in rows if row[1] == kind] for kind in ("feature", "extension")))


def main():
    compiler, vk, layers = sys.argv[1], Vulkan(sys.argv[2]), {}
    counts = {"passed": 0, "failed": 0, "not run": 0}
    detected_count = 0
    files = sorted(path for directory in sys.argv[3:] for path in Path(directory).rglob("*")
                   if path.suffix[1:] in STAGES)
    with tempfile.TemporaryDirectory() as directory:
        scratch, companions = Path(directory), {}
        for stage, source in COMPANION_STAGES.items():
            (scratch / f"a.{stage}").write_text(f"#version 450\n{source}\n")
            companions[stage] = compile_file(compiler, scratch / f"a.{stage}", [], scratch)[0]
        for path in files:
            text, stage = path.read_text(errors="replace"), path.suffix[1:]
            lines = re.findall(r"^// flags:(.*)", text.split("// variant:")[0], re.MULTILINE)
            flags = " ".join(lines + re.findall(r"^// variant:(.*)", text, re.MULTILINE)[:1])
            if "// error:" in text or "opengl" in flags:
                continue
            target = re.search(r"vulkan1\.(\d)", flags)
            minor = min(int(target[1]), 3) if target else 0
            layer = layers[minor] = layers.get(minor) or Layer(vk, minor)
            code, features, extensions = compile_file(compiler, path, shlex.split(flags), scratch)
            others = [] if stage == "comp" else COMPANION_STAGES if "tes" in stage else [
                "vert", "frag"]
            modules = {**{other: companions[other] for other in others}, stage: code}
            found = layer.get_feature_errors(modules, features, extensions)
            counts["not run" if found is None else "failed" if found else "passed"] += 1
            for message in found or []:
                print(f"FAIL {path}: {message}")
            # The same pipeline with no features enabled shows that the layer detects errors.
            if found == [] and features and layer.get_feature_errors(modules, [], []):
                detected_count += 1
    print(", ".join(f"{count} {name}" for name, count in counts.items()) +
          f"; {detected_count} are rejected without their features")
    return counts["failed"] != 0 or detected_count == 0


if __name__ == "__main__":
    sys.exit(main())
