// The declarations of release 0.1.0's headers. Never change them: programs are built with these.
#ifndef GLSPV_RELEASED_H
#define GLSPV_RELEASED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum glspv_stage {
    GLSPV_STAGE_AUTO,
    GLSPV_STAGE_VERTEX,
    GLSPV_STAGE_TESS_CONTROL,
    GLSPV_STAGE_TESS_EVALUATION,
    GLSPV_STAGE_GEOMETRY,
    GLSPV_STAGE_TASK,
    GLSPV_STAGE_MESH,
    GLSPV_STAGE_FRAGMENT,
    GLSPV_STAGE_COMPUTE,
    GLSPV_STAGE_RAY_GENERATION,
    GLSPV_STAGE_INTERSECTION,
    GLSPV_STAGE_ANY_HIT,
    GLSPV_STAGE_CLOSEST_HIT,
    GLSPV_STAGE_MISS,
    GLSPV_STAGE_CALLABLE,
};

const char *glspv_stage_extension(enum glspv_stage stage);

const char *glspv_stage_name(enum glspv_stage stage);

enum glspv_stage glspv_stage_from_word(const char *word);

enum glspv_stage glspv_stage_from_path(const char *path);

enum glspv_check {
    GLSPV_CHECK_BOUNDS = 1,
    GLSPV_CHECK_DESCRIPTORS = 2,
    GLSPV_CHECK_NAN = 4,
    GLSPV_CHECK_NAN_ALL = 8,
    GLSPV_CHECK_MATH = 16,
    GLSPV_CHECK_PRINTF = 32,
    GLSPV_CHECK_ALL = 63,
};

enum glspv_robust {
    GLSPV_ROBUST_NONE,
    GLSPV_ROBUST_CLAMP,
    GLSPV_ROBUST_ZERO,
};

struct glspv_check_options {
    uint32_t size;
    uint32_t checks;
    uint32_t report_set, report_binding;
    uint32_t reports_per_site;
    bool heap;
    uint32_t heap_set, heap_table_binding;
    enum glspv_robust robust;
    bool flush_nan;
    uint32_t max_iterations;
};

enum { GLSPV_REPORT_VERSION = 1, GLSPV_REPORT_COUNTERS = 256, GLSPV_HEAP_TABLE_VERSION = 1 };

struct glspv_report_counter {
    uint32_t key;
    uint32_t failures;
    uint32_t invocations;
};

struct glspv_report_header {
    uint32_t version;
    uint32_t used;
    uint32_t lost;
    uint32_t reserved;
    struct glspv_report_counter counters[GLSPV_REPORT_COUNTERS];
};

struct glspv_report_record {
    uint32_t words;
    uint32_t shader;
    uint32_t site;
    uint32_t kind;
    uint32_t stage;
    uint32_t invocation[3];
};

struct glspv_heap_table {
    uint32_t version;
    uint32_t binding_count;
};

struct glspv_heap_binding {
    uint32_t first;
    uint32_t count;
    uint32_t fallback;
};

#define GLSPV_HEAP_SLOT(descriptor_type) ((uint32_t)(descriptor_type) + 1)

struct glspv_finding {
    enum glspv_check kind;
    enum glspv_stage stage;
    const char *file;
    uint32_t line, column;
    const char *message;
    bool recorded;
    uint32_t invocation[3];
    uint32_t more;
};

struct glspv_findings {
    const char *error;
    const char *text;
    const struct glspv_finding *const *items;
    size_t count;
    size_t failure_count;
    uint32_t lost;
};

struct glspv_findings *glspv_decode(const char *const *tables, size_t table_count,
                                    const void *buffer, size_t size);

void glspv_findings_free(struct glspv_findings *findings);

struct glspv_gl_options {
    uint32_t size;
    bool remap_depth;
    bool flip_y;
    bool pre_rotation;
    bool draw_ids;
    bool depth_range;
    bool num_samples;
    bool clip_mask;
    bool clip_position;
    bool point_size;
    bool alpha_test;
    bool two_sided_color;
    bool clamp_vertex_color;
    bool flat_color;
    bool depth_texture_mode;
    bool multisampled_fetch;
    bool not_last_stage;
    uint32_t frag_color_count;
    uint32_t descriptor_set;
    uint32_t state_offset;
};

enum {
    GLSPV_GL_DEPTH_ZERO_TO_ONE = 1 << 0,
    GLSPV_GL_POINT_ORIGIN_LOWER_LEFT = 1 << 1,
    GLSPV_GL_FIXED_POINT_SIZE = 1 << 2,
    GLSPV_GL_TWO_SIDED_COLOR = 1 << 3,
    GLSPV_GL_CLAMP_VERTEX_COLOR = 1 << 4,
    GLSPV_GL_INDEXED_DRAW = 1 << 5,
};

enum glspv_gl_compare {
    GLSPV_GL_NEVER,
    GLSPV_GL_LESS,
    GLSPV_GL_EQUAL,
    GLSPV_GL_LEQUAL,
    GLSPV_GL_GREATER,
    GLSPV_GL_NOTEQUAL,
    GLSPV_GL_GEQUAL,
    GLSPV_GL_ALWAYS,
};

enum glspv_gl_depth_mode { GLSPV_GL_LUMINANCE, GLSPV_GL_INTENSITY, GLSPV_GL_ALPHA, GLSPV_GL_RED };

struct glspv_gl_state {
    float surface[4];
    float window_size[2];
    float depth_range[2];
    float point_size_range[2];
    float point_size;
    float alpha_reference;
    uint32_t alpha_function;
    uint32_t clip_mask;
    int32_t vertex_id_offset;
    int32_t instance_id_offset;
    int32_t num_samples;
    uint32_t flags;
    uint32_t depth_texture_mode;
    uint32_t reserved;
};

struct glspv_gl_state glspv_gl_default_state(uint32_t width, uint32_t height, bool flip_y,
                                             uint32_t quarter_turns);

struct glspv_location_binding {
    const char *name;
    uint32_t location;
    uint32_t index;
};

struct glspv_link_options {
    uint32_t size;
    uint32_t varying_locations;
    const struct glspv_location_binding *attributes;
    size_t attribute_count;
    const struct glspv_location_binding *fragment_outputs;
    size_t fragment_output_count;
    const char *const *feedback_varyings;
    size_t feedback_varying_count;
    bool feedback_separate;
    bool keep_unread_outputs;
    uint32_t patch_vertices;
};

enum glspv_descriptor_type {
    GLSPV_DESCRIPTOR_SAMPLER = 0,
    GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
    GLSPV_DESCRIPTOR_SAMPLED_IMAGE = 2,
    GLSPV_DESCRIPTOR_STORAGE_IMAGE = 3,
    GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    GLSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    GLSPV_DESCRIPTOR_UNIFORM_BUFFER = 6,
    GLSPV_DESCRIPTOR_STORAGE_BUFFER = 7,
    GLSPV_DESCRIPTOR_INPUT_ATTACHMENT = 10,
    GLSPV_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
};

struct glspv_descriptor {
    const char *name;
    enum glspv_descriptor_type type;
    uint32_t set, binding;
    uint32_t count;
    uint32_t stages;
    int32_t attachment;
};

enum glspv_component_type {
    GLSPV_COMPONENT_BOOL,
    GLSPV_COMPONENT_INT8,
    GLSPV_COMPONENT_INT16,
    GLSPV_COMPONENT_INT,
    GLSPV_COMPONENT_INT64,
    GLSPV_COMPONENT_UINT8,
    GLSPV_COMPONENT_UINT16,
    GLSPV_COMPONENT_UINT,
    GLSPV_COMPONENT_UINT64,
    GLSPV_COMPONENT_FLOAT16,
    GLSPV_COMPONENT_FLOAT,
    GLSPV_COMPONENT_DOUBLE,
};

struct glspv_resource {
    const char *name;
    const char *type_name;
    uint32_t gl_type;
    enum glspv_component_type component_type;
    uint32_t rows, columns;
    uint32_t array_size;
    uint32_t stages;
    int32_t location;
    int32_t component, index;
    bool patch;
    int32_t block;
    int32_t offset, array_stride, matrix_stride;
    bool row_major;
    int32_t top_level_array_size, top_level_array_stride;
    int32_t descriptor;
    int32_t descriptor_element;
    int32_t gl_binding;
};

enum glspv_block_kind {
    GLSPV_BLOCK_DEFAULT,
    GLSPV_BLOCK_UNIFORM,
    GLSPV_BLOCK_STORAGE,
    GLSPV_BLOCK_ATOMIC_COUNTERS,
    GLSPV_BLOCK_PUSH_CONSTANT,
    GLSPV_BLOCK_SHADER_RECORD,
    GLSPV_BLOCK_FEEDBACK,
};

struct glspv_block {
    const char *name;
    enum glspv_block_kind kind;
    uint32_t size;
    uint32_t stages;
    int32_t descriptor, descriptor_element;
    int32_t gl_binding;
    const void *initial_data;
};

struct glspv_specialization_constant {
    const char *name;
    uint32_t id;
    enum glspv_component_type type;
    uint64_t default_bits;
    uint32_t stages;
};

struct glspv_reflection {
    uint32_t stages;
    const struct glspv_descriptor *const *descriptors;
    size_t descriptor_count;
    uint32_t push_constant_stages, push_constant_offset, push_constant_size;
    const struct glspv_specialization_constant *const *specialization_constants;
    size_t specialization_constant_count;
    uint32_t workgroup_size[3];
    int32_t workgroup_size_ids[3];
    const struct glspv_block *const *blocks;
    size_t block_count;
    int32_t default_block;
    const struct glspv_resource *const *uniforms;
    size_t uniform_count;
    const struct glspv_resource *const *buffer_variables;
    size_t buffer_variable_count;
    const struct glspv_resource *const *inputs;
    size_t input_count;
    const struct glspv_resource *const *outputs;
    size_t output_count;
    const struct glspv_resource *const *feedback_varyings;
    size_t feedback_varying_count;
    uint32_t geometry_input, geometry_output;
    uint32_t geometry_vertices, geometry_invocations;
    uint32_t patch_vertices;
    uint32_t tessellation_mode, tessellation_spacing, tessellation_order;
    bool tessellation_points;
};

const struct glspv_resource *glspv_find_resource(const struct glspv_resource *const *list,
                                                 size_t count, const char *name, uint32_t *element);

char *glspv_reflection_json(const struct glspv_reflection *reflection);

enum glspv_rebind_kind { GLSPV_REBIND_DESCRIPTOR, GLSPV_REBIND_INPUT, GLSPV_REBIND_OUTPUT };

struct glspv_rebinding {
    enum glspv_rebind_kind kind;
    uint32_t from_set, from;
    uint32_t to_set, to;
};

bool glspv_rebind(uint32_t *words, size_t word_count, const struct glspv_rebinding *changes,
                  size_t change_count);

struct glspv_source {
    const char *name;
    const char *text;
    size_t length;
    enum glspv_stage stage;
};

enum glspv_dialect {
    GLSPV_DIALECT_TARGET,
    GLSPV_DIALECT_GL,
    GLSPV_DIALECT_RELAXED,
};

enum glspv_target {
    GLSPV_TARGET_VULKAN_1_0,
    GLSPV_TARGET_VULKAN_1_1,
    GLSPV_TARGET_VULKAN_1_2,
    GLSPV_TARGET_VULKAN_1_3,
    GLSPV_TARGET_VULKAN_1_4,
    GLSPV_TARGET_OPENGL = 0x100,
};

#define GLSPV_SPIRV(minor) (0x10000u | (uint32_t)(minor) << 8)

enum glspv_profile {
    GLSPV_PROFILE_NONE,
    GLSPV_PROFILE_CORE,
    GLSPV_PROFILE_COMPATIBILITY,
    GLSPV_PROFILE_ES,
};

enum glspv_output {
    GLSPV_OUTPUT_BINARY,
    GLSPV_OUTPUT_ASSEMBLY,
    GLSPV_OUTPUT_PREPROCESSED,
};

enum glspv_warnings { GLSPV_WARNINGS_REPORT, GLSPV_WARNINGS_IGNORE, GLSPV_WARNINGS_AS_ERRORS };

enum glspv_optimize { GLSPV_OPTIMIZE_NONE, GLSPV_OPTIMIZE_SPEED, GLSPV_OPTIMIZE_SIZE };

enum glspv_debug {
    GLSPV_DEBUG_NONE,
    GLSPV_DEBUG_LINES,
    GLSPV_DEBUG_FULL,
};

enum glspv_names { GLSPV_NAMES_KEEP, GLSPV_NAMES_STRIP, GLSPV_NAMES_HASH };

enum glspv_discard {
    GLSPV_DISCARD_DEFAULT,
    GLSPV_DISCARD_KILL,
    GLSPV_DISCARD_TERMINATE,
    GLSPV_DISCARD_DEMOTE,
    GLSPV_DISCARD_DEFERRED,
};

struct glspv_macro {
    const char *name;
    const char *value;
};

struct glspv_include_request {
    const char *name;
    const char *includer;
    bool angled;
    size_t depth;
};

struct glspv_include {
    const char *name;
    const char *text;
    size_t length;
    void *handle;
};

enum glspv_binding_kind {
    GLSPV_BINDING_SAMPLER,
    GLSPV_BINDING_TEXTURE,
    GLSPV_BINDING_IMAGE,
    GLSPV_BINDING_UNIFORM_BUFFER,
    GLSPV_BINDING_STORAGE_BUFFER,
};

struct glspv_binding_base {
    enum glspv_stage stage;
    enum glspv_binding_kind kind;
    uint32_t base;
};

struct glspv_resource_limit {
    const char *name;
    int value;
};

struct glspv_device {
    uint32_t size;
    bool all_except;
    const char *const *features;
    size_t feature_count;
};

struct glspv_limits {
    uint32_t size;
    uint32_t source_bytes;
    uint32_t include_depth;
    uint32_t tokens;
    uint32_t nesting_depth;
    uint32_t expression_depth;
    uint32_t object_scalars;
    uint32_t memory_megabytes;
};

struct glspv_options {
    uint32_t size;
    enum glspv_dialect dialect;
    enum glspv_stage default_stage;
    bool ignore_extension;
    bool combine_samplers;
    int forced_version;
    enum glspv_profile forced_profile;
    int default_version;
    enum glspv_warnings warnings;
    bool colour;
    const char *entry_point;
    const char *source_entry_point;
    const struct glspv_resource_limit *resource_limits;
    size_t resource_limit_count;
    const struct glspv_macro *macros;
    size_t macro_count;
    const char *preamble;
    bool read_includes;
    const char *const *include_dirs;
    size_t include_dir_count;
    struct glspv_include (*include)(void *user, const struct glspv_include_request *request);
    void (*release_include)(void *user, const struct glspv_include *include);
    void *include_user;
    enum glspv_target target;
    uint32_t spirv_version;
    uint32_t max_id_bound;
    enum glspv_output output;
    enum glspv_optimize optimize;
    enum glspv_debug debug;
    enum glspv_names names;
    enum glspv_discard discard;
    bool exclude_helpers;
    bool vulkan_memory_model;
    bool invert_y;
    bool nan_clamp;
    bool validate;
    bool reflect;
    bool auto_map_locations;
    bool auto_bind_uniforms;
    bool hlsl_offsets;
    bool preserve_bindings;
    const struct glspv_binding_base *binding_bases;
    size_t binding_base_count;
    const struct glspv_device *device;
    const struct glspv_limits *limits;
    const struct glspv_gl_options *gl;
    const struct glspv_link_options *link;
    const struct glspv_check_options *checks;
};

enum glspv_status {
    GLSPV_OK,
    GLSPV_ERROR_SOURCE,
    GLSPV_ERROR_STAGE,
    GLSPV_ERROR_OPTIONS,
    GLSPV_ERROR_MEMORY,
    GLSPV_ERROR_INVALID,
};

enum glspv_severity { GLSPV_SEVERITY_ERROR, GLSPV_SEVERITY_WARNING, GLSPV_SEVERITY_NOTE };

struct glspv_diagnostic {
    enum glspv_severity severity;
    const char *file;
    uint32_t line, column;
    const char *message;
    const char *source_line;
    const struct glspv_diagnostic *included_from;
};

struct glspv_module {
    enum glspv_stage stage;
    uint32_t *words;
    size_t word_count;
    const char *text;
    size_t text_length;
    const char *const *features;
    size_t feature_count;
    const char *const *extensions;
    size_t extension_count;
    const char *check_table;
};

struct glspv_result {
    enum glspv_status status;
    struct glspv_module *const *modules;
    size_t module_count;
    const struct glspv_diagnostic *const *diagnostics;
    size_t diagnostic_count;
    const char *log;
    const char *const *includes;
    size_t include_count;
    const struct glspv_reflection *reflection;
};

struct glspv_result *glspv_compile(const struct glspv_source *source,
                                   const struct glspv_options *options);

struct glspv_result *glspv_link(const struct glspv_source *sources, size_t count,
                                const struct glspv_options *options);

struct glspv_result *glspv_assemble(const struct glspv_source *source,
                                    const struct glspv_options *options);

void glspv_result_free(struct glspv_result *result);

const char *glspv_version(void);

const char *glspv_feature_name(size_t index);

struct glspv_resource_limit glspv_default_resource_limit(size_t index);

#endif
