// Queries the cooperative matrix configurations that a device supports.
#include "gpu_internal.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SHAPES = 256, PROPERTIES_TYPE = 1000506001 };

// VkCooperativeMatrixPropertiesKHR, which Debian 12's headers lack.
struct shape {
    uint32_t type;
    void *next;
    uint32_t m, n, k;
    uint32_t a, b, c, result;
    VkBool32 saturates;
    uint32_t scope;
};

typedef VkResult(VKAPI_PTR *list_shapes)(VkPhysicalDevice, uint32_t *, struct shape *);

// By VkComponentTypeKHR.
static const char *get_component_name(uint32_t component)
{
    static const struct {
        uint32_t component;
        const char *name;
    } entries[] = {{0, "f16"},           {1, "f32"},          {2, "f64"},  {3, "i8"},
                   {4, "i16"},           {5, "i32"},          {6, "i64"},  {7, "u8"},
                   {8, "u16"},           {9, "u32"},          {10, "u64"}, {1000141000, "bf16"},
                   {1000491002, "e4m3"}, {1000491003, "e5m2"}};
    for (size_t i = 0; i < GPU_COUNT(entries); i++)
        if (entries[i].component == component)
            return entries[i].name;
    return "other";
}

bool gpu_supports_matrix_multiply(const struct gpu *gpu, const char *configuration)
{
    list_shapes list = (list_shapes)vkGetInstanceProcAddr(
        gpu->instance, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR");
    if (!list || !gpu_has_extension(gpu, "VK_KHR_cooperative_matrix"))
        return false;
    struct shape shapes[MAX_SHAPES];
    uint32_t count = MAX_SHAPES;
    for (uint32_t i = 0; i < count; i++)
        shapes[i] = (struct shape){.type = PROPERTIES_TYPE};
    GPU_CHECK(list(gpu->physical, &count, shapes));
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        char name[96];
        snprintf(name, sizeof name, "%ux%ux%u %s %s %s %s%s", shape->m, shape->n, shape->k,
                 get_component_name(shape->a), get_component_name(shape->b),
                 get_component_name(shape->c), get_component_name(shape->result),
                 shape->saturates ? " saturating" : "");
        if (shape->scope == VK_SCOPE_SUBGROUP_NV && strcmp(name, configuration) == 0)
            return true;
    }
    return false;
}
