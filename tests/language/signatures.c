// Writes a call of every built-in signature of GLSL 4.60 for Vulkan, for a reference compiler to
// compile:
//
//     glspv-signatures DIRECTORY
//
// Each file has the functions of one stage and one extension, with one call per line.
#include "frontend/builtins/functions.h"
#include "frontend/builtins/keywords.h"

#include <stdio.h>

struct writer {
    struct glspv_context *ctx;
    const char *directory;
    struct glspv_dialect_state state;
    FILE *file;
    uint32_t call_count;
};

static const char *const suffixes[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = "vert",
    [GLSPV_STAGE_TESS_CONTROL] = "tesc",
    [GLSPV_STAGE_TESS_EVALUATION] = "tese",
    [GLSPV_STAGE_GEOMETRY] = "geom",
    [GLSPV_STAGE_TASK] = "task",
    [GLSPV_STAGE_MESH] = "mesh",
    [GLSPV_STAGE_FRAGMENT] = "frag",
    [GLSPV_STAGE_COMPUTE] = "comp",
    [GLSPV_STAGE_RAY_GENERATION] = "rgen",
    [GLSPV_STAGE_INTERSECTION] = "rint",
    [GLSPV_STAGE_ANY_HIT] = "rahit",
    [GLSPV_STAGE_CLOSEST_HIT] = "rchit",
    [GLSPV_STAGE_MISS] = "rmiss",
    [GLSPV_STAGE_CALLABLE] = "rcall",
};

// These extensions provide types and signatures that the functions of other extensions require.
static const enum glspv_extension type_extensions[] = {
    EXT_shader_explicit_arithmetic_types,
    EXT_shader_subgroup_extended_types_float16,
    EXT_shader_subgroup_extended_types_int8,
    EXT_shader_subgroup_extended_types_int16,
    EXT_shader_subgroup_extended_types_int64,
    EXT_shader_atomic_int64,
    EXT_bfloat16,
    EXT_long_vector,
    NV_shader_atomic_fp16_vector,
    EXT_shader_atomic_float,
    EXT_shader_atomic_float2,
    EXT_shader_image_int64,
    EXT_samplerless_texture_functions,
    EXT_ray_tracing,
    EXT_ray_query,
    ARB_sparse_texture2,
};

static void enable_extension_state(struct writer *writer, enum glspv_extension extension)
{
    writer->state.behaviors[extension] = GLSPV_ENABLE;
    for (uint32_t i = 0; glspv_get_implied_extension(extension, i); i++)
        enable_extension_state(writer, glspv_get_implied_extension(extension, i));
}

static void enable_extension(struct writer *writer, enum glspv_extension extension)
{
    fprintf(writer->file, "#extension %s : require\n", glspv_get_extension_name(extension));
    enable_extension_state(writer, extension);
}

static void write_constant(struct writer *writer, const struct glspv_type *type)
{
    fprintf(writer->file, "%s(", glspv_get_type_name(writer->ctx, type));
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_ARRAY && i < type->count; i++) {
        fputs(i ? ", " : "", writer->file);
        write_constant(writer, type->element);
    }
    fputs(type->kind == GLSPV_TYPE_ARRAY ? ")" : "0)", writer->file);
}

static void write_call(struct writer *writer, const struct glspv_signature *signature)
{
    for (size_t i = 0; i < GLSPV_COUNT(signature->extra_requirements); i++)
        if (signature->extra_requirements[i] &&
            !glspv_is_available(&writer->state, signature->extra_requirements[i]))
            return;
    if (signature->count && signature->parameters[0]->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        return; // Vulkan has none
    fprintf(writer->file, "void f%u(", writer->call_count++);
    for (uint32_t i = 0; i < signature->count; i++)
        fprintf(writer->file, "%s%s a%u", i ? ", " : "",
                glspv_get_type_name(writer->ctx, signature->parameters[i]), i);
    fputs(") { ", writer->file);
    if (signature->result != glspv_get_void_type())
        fprintf(writer->file, "%s r = ", glspv_get_type_name(writer->ctx, signature->result));
    fprintf(writer->file, "%s(", signature->info->name);
    for (uint32_t i = 0; i < signature->count; i++) {
        fputs(i ? ", " : "", writer->file);
        if (signature->passing[i] & (GLSPV_PASS_CONSTANT | GLSPV_PASS_OFFSET))
            write_constant(writer, signature->parameters[i]);
        else
            fprintf(writer->file, "a%u", i);
    }
    fputs("); }\n", writer->file);
}

static void add_sampler(struct writer *writer, const struct glspv_function_info *info,
                        const char *name, glspv_signature_list *list)
{
    const struct glspv_keyword *keyword = glspv_find_keyword(writer->ctx, name);
    if (keyword && keyword->type && glspv_is_available(&writer->state, &keyword->availability) &&
        (!keyword->extra_requirement ||
         glspv_is_available(&writer->state, keyword->extra_requirement)))
        glspv_add_texture_signatures(writer->ctx, info, keyword->type, list);
}

static void add_samplers(struct writer *writer, const struct glspv_function_info *info,
                         glspv_signature_list *list)
{
    static const char *const texels[] = {"", "i", "u", "f16", "i64", "u64"};
    static const char *const kinds[] = {"sampler", "texture", "image", "subpassInput",
                                        "attachmentEXT"};
    static const char *const shapes[] = {"",          "MS",     "1D",       "2D",      "3D",
                                         "Cube",      "2DRect", "Buffer",   "1DArray", "2DArray",
                                         "CubeArray", "2DMS",   "2DMSArray"};
    for (size_t t = 0; t < GLSPV_COUNT(texels); t++)
        for (size_t k = 0; k < GLSPV_COUNT(kinds); k++)
            for (size_t s = 0; s < 2 * GLSPV_COUNT(shapes); s++)
                add_sampler(writer, info,
                            glspv_format_string(writer->ctx, "%s%s%s%s", texels[t], kinds[k],
                                                shapes[s / 2], s % 2 ? "Shadow" : ""),
                            list);
}

// A table entry without generic types yields the same signature for each shape.
static bool is_duplicate_signature(struct writer *writer, const struct glspv_signature *signature)
{
    const struct glspv_signature *previous = signature - 1;
    bool same = signature->count == previous->count;
    for (uint32_t i = 0; same && i < signature->count; i++)
        same = strcmp(glspv_get_type_name(writer->ctx, signature->parameters[i]),
                      glspv_get_type_name(writer->ctx, previous->parameters[i])) == 0;
    return same;
}

static void write_function_calls(struct writer *writer, const struct glspv_function_info *info)
{
    glspv_signature_list list = {};
    if (info->traits & GLSPV_BY_SAMPLER)
        add_samplers(writer, info, &list);
    else
        for (int scalar = 0; scalar < (info->scalars ? GLSPV_SCALAR_COUNT : 1); scalar++)
            for (uint32_t shape = 0; shape < 16; shape++)
                glspv_instantiate_signature(writer->ctx, info, scalar, shape % 4 + 1, shape / 4 + 1,
                                            &list);
    for (uint32_t i = 0; i < list.count; i++)
        if (!i || !is_duplicate_signature(writer, &list.items[i]))
            write_call(writer, &list.items[i]);
}

// Returns the fragment stage, which has the most functions, if `info` is available there; otherwise
// its first stage.
static enum glspv_stage select_stage(const struct glspv_function_info *info)
{
    uint32_t stages = info->availability.stages, stage = 0;
    if (!stages || stages & FRAG)
        return GLSPV_STAGE_FRAGMENT;
    while (!(stages >> stage & 1))
        stage++;
    return stage;
}

static bool belongs_to_file(const struct writer *writer, const struct glspv_function_info *info,
                            enum glspv_extension extension)
{
    const struct glspv_availability *a = &info->availability;
    return select_stage(info) == writer->state.language.stage &&
           !(info->traits & GLSPV_BY_ARGUMENTS) &&
           (!a->rules || a->rules >> GLSPV_RULES_VULKAN & 1) &&
           (glspv_is_available_in_version(&writer->state, a)
                ? !extension
                : extension && a->extensions[0] == extension);
}

static void begin_file(struct writer *writer, enum glspv_extension extension)
{
    const char *path = glspv_format_string(writer->ctx, "%s/%s.%s", writer->directory,
                                           extension ? glspv_get_extension_name(extension) : "core",
                                           suffixes[writer->state.language.stage]);
    if (!(writer->file = fopen(path, "w")))
        glspv_raise_error(writer->ctx, nullptr, "cannot write %s", path);
    fputs("#version 460\n", writer->file);
    for (size_t i = 0; i < GLSPV_COUNT(type_extensions); i++)
        enable_extension(writer, type_extensions[i]);
    if (extension)
        enable_extension(writer, extension);
    if (extension == EXT_shader_quad_control)
        enable_extension(writer, KHR_shader_subgroup_vote);
    if (extension == EXT_split_barrier)
        enable_extension(writer, KHR_memory_scope_semantics);
    if (extension == NV_cluster_acceleration_structure || extension == NV_linear_swept_spheres)
        enable_extension(writer, NV_shader_invocation_reorder);
    if (!extension && writer->state.language.stage == GLSPV_STAGE_FRAGMENT)
        enable_extension(writer, AMD_gpu_shader_half_float_fetch);
    if (glspv_is_available_in_stage(&writer->state, TASK | MESH) && extension != NV_mesh_shader)
        enable_extension(writer, EXT_mesh_shader);
    fputs("void main() {}\n", writer->file);
}

static void write_file(struct writer *writer, enum glspv_stage stage,
                       enum glspv_extension extension)
{
    writer->state = (struct glspv_dialect_state){.language = {.version = 460,
                                                              .profile = GLSPV_PROFILE_CORE,
                                                              .rules = GLSPV_RULES_VULKAN,
                                                              .stage = stage}};
    if (extension &&
        (!glspv_find_extension(glspv_get_extension_name(extension), &writer->state.language) ||
         !glspv_is_extension_applicable(extension, &writer->state.language)))
        return;
    struct glspv_function_entries table;
    for (size_t i = 0; (table = glspv_get_function_table(i)).count; i++) {
        for (const struct glspv_function_info *info = table.first; info < table.first + table.count;
             info++) {
            if (!belongs_to_file(writer, info, extension))
                continue;
            if (!writer->file)
                begin_file(writer, extension);
            write_function_calls(writer, info);
        }
    }
    if (writer->file)
        fclose(writer->file);
    writer->file = nullptr;
}

static void write_files(void *writer)
{
    for (int stage = GLSPV_STAGE_VERTEX; stage < GLSPV_STAGE_COUNT; stage++)
        for (int extension = 0; extension < GLSPV_EXTENSION_COUNT; extension++)
            write_file(writer, stage, extension);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: glspv-signatures DIRECTORY\n", stderr);
        return 2;
    }
    struct glspv_context ctx = {.limits.memory_megabytes = 1024};
    bool written =
        glspv_try_call(&ctx, write_files, &(struct writer){.ctx = &ctx, .directory = argv[1]});
    if (!written)
        fprintf(stderr, "glspv-signatures: cannot write to %s\n", argv[1]);
    glspv_free_arena(&ctx.arena);
    return !written;
}
