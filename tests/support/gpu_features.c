// Finds features and extensions by their names, and creates a device that has them.
#include "gpu_internal.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STRUCTS = 32, MAX_MEMBERS = 128, MAX_EXTENSIONS = 64, CORE_STRUCTS = 4 };

struct feature_entry {
    const char *name, *extension; // no extension in the core
    uint32_t type;                // the struct's sType, or for the core its minor version
    uint32_t index;
};

struct dependency_entry {
    const char *extension, *needs;
};

struct name_entry {
    const char *name;
};

struct bit_entry {
    const char *name;
    uint32_t bit;
};

#include "vulkan_tables.inc"

// The shape of every feature struct, VkPhysicalDeviceFeatures2 among them.
struct features {
    VkStructureType type;
    void *next;
    VkBool32 members[MAX_MEMBERS];
};

struct request {
    struct features structs[MAX_STRUCTS]; // the core's, by version, come first
    uint32_t struct_count;
    const char *extensions[MAX_EXTENSIONS];
    uint32_t extension_count;
};

static bool contains_name(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

bool gpu_has_extension(const struct gpu *gpu, const char *name)
{
    for (uint32_t i = 0; i < gpu->extension_count; i++)
        if (strcmp(gpu->extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

// A device need not list an extension that was promoted to Vulkan 1.3 core.
static bool is_promoted(const char *name)
{
    for (const struct name_entry *entry = promoted_entries; entry < GPU_END(promoted_entries);
         entry++)
        if (strcmp(entry->name, name) == 0)
            return true;
    return false;
}

// Adds the extension `name` and its dependencies. A dependency that the device does not list is an
// instance extension, or one of several alternatives.
static bool add_extension(const struct gpu *gpu, struct request *request, const char *name)
{
    if (!gpu_has_extension(gpu, name))
        return is_promoted(name);
    if (contains_name(name, request->extensions, request->extension_count))
        return true;
    gpu_require_condition(request->extension_count < MAX_EXTENSIONS, "extension capacity exceeded");
    request->extensions[request->extension_count++] = name;
    for (size_t i = 0; i < GPU_COUNT(dependency_entries); i++)
        if (strcmp(dependency_entries[i].extension, name) == 0)
            add_extension(gpu, request, dependency_entries[i].needs);
    return true;
}

static struct features *add_struct(struct request *request, uint32_t type)
{
    for (uint32_t i = 0; i < request->struct_count; i++)
        if (request->structs[i].type == (VkStructureType)type)
            return &request->structs[i];
    gpu_require_condition(request->struct_count < MAX_STRUCTS, "feature struct capacity exceeded");
    struct features *added = &request->structs[request->struct_count++];
    added->type = (VkStructureType)type;
    if (added != request->structs)
        added[-1].next = added;
    return added;
}

static bool add_feature_entry(const struct gpu *gpu, struct request *request,
                              const struct feature_entry *entry)
{
    gpu_require_condition(entry->index < MAX_MEMBERS, "feature capacity exceeded");
    if (!entry->extension)
        return request->structs[entry->type].members[entry->index];
    if (!gpu_has_extension(gpu, entry->extension))
        return false;
    struct features supported = {.type = (VkStructureType)entry->type};
    VkPhysicalDeviceFeatures2 query = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                       .pNext = &supported};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &query);
    if (!supported.members[entry->index])
        return false;
    add_struct(request, entry->type)->members[entry->index] = VK_TRUE;
    return add_extension(gpu, request, entry->extension);
}

// Several extensions may define a feature called `name`. An extension listed in `names` takes
// precedence.
static bool add_feature(const struct gpu *gpu, struct request *request, const char *name,
                        const char *const *names, size_t count)
{
    for (const struct feature_entry *entry = feature_entries; entry < GPU_END(feature_entries);
         entry++)
        if (strcmp(entry->name, name) == 0 && entry->extension &&
            contains_name(entry->extension, names, count))
            return add_feature_entry(gpu, request, entry);
    for (const struct feature_entry *entry = feature_entries; entry < GPU_END(feature_entries);
         entry++)
        if (strcmp(entry->name, name) == 0 && add_feature_entry(gpu, request, entry))
            return true;
    for (const struct bit_entry *entry = subgroup_entries; entry < GPU_END(subgroup_entries);
         entry++)
        if (strcmp(entry->name, name) == 0)
            return gpu->subgroups.supportedOperations & entry->bit;
    return false;
}

static void add_defaults(const struct gpu *gpu, struct request *request)
{
    static const VkStructureType core[CORE_STRUCTS] = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    for (size_t i = 0; i < CORE_STRUCTS; i++)
        add_struct(request, core[i]);
    vkGetPhysicalDeviceFeatures2(gpu->physical, (VkPhysicalDeviceFeatures2 *)request->structs);
    for (const struct feature_entry *entry = feature_entries; entry < GPU_END(feature_entries);
         entry++)
        if (!entry->extension && strncmp(entry->name, "robust", strlen("robust")) == 0)
            request->structs[entry->type].members[entry->index] = VK_FALSE;
    add_extension(gpu, request, VK_EXT_SHADER_SUBGROUP_BALLOT_EXTENSION_NAME);
    add_extension(gpu, request, VK_EXT_SHADER_SUBGROUP_VOTE_EXTENSION_NAME);
}

// Formats `request` as a key, so that an identical request reuses the device. Device creation is
// slow on a GPU.
static void format_request(const struct request *request, char *text, size_t size)
{
    FILE *stream = fmemopen(text, size, "w");
    if (!stream)
        err(EXIT_FAILURE, "fmemopen");
    for (uint32_t i = 0; i < request->extension_count; i++)
        fprintf(stream, "%s ", request->extensions[i]);
    for (uint32_t i = CORE_STRUCTS; i < request->struct_count; i++)
        for (uint32_t member = 0; member < MAX_MEMBERS; member++)
            if (request->structs[i].members[member])
                fprintf(stream, "%u.%u ", (unsigned)request->structs[i].type, member);
    gpu_require_condition(fclose(stream) == 0, "device's description capacity exceeded");
}

const char *gpu_enable_features(struct gpu *gpu, const char *const *names, size_t count)
{
    struct request request = {};
    add_defaults(gpu, &request);
    for (size_t i = 0; i < count; i++)
        if (!add_extension(gpu, &request, names[i]) &&
            !add_feature(gpu, &request, names[i], names, count))
            return names[i];

    char description[sizeof gpu->enabled] = "";
    format_request(&request, description, sizeof description - 1);
    gpu_destroy_objects(gpu);
    if (!gpu->device || strcmp(description, gpu->enabled) != 0)
        gpu_replace_device(gpu, request.structs, request.extensions, request.extension_count);
    memcpy(gpu->enabled, description, sizeof description);
    return nullptr;
}
