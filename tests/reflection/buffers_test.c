// Fills the buffers of layouts.comp through its generated structs, and runs it on lavapipe. The
// members are assigned 1, 2, 3 and so on, in the order in which the shader reads them.
#include "gpu.h"
#include "layouts.h"
#include "run_suite.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { RESULT_COUNT = 26, BUFFER_SIZE = 512 };

static const uint32_t words[] =
#include "layouts.inc"
    ;

static struct gpu_buffer *create_scene(struct gpu *gpu)
{
    struct gpu_buffer *buffer = gpu_create_buffer(gpu, sizeof(layouts_Scene));
    layouts_Scene *scene = buffer->data;
    scene->weights[2].value = 2;
    scene->normal_matrix[2][1] = 3;
    scene->projection[2][1] = 4; // row-major
    scene->lights[255].position[2] = 5;
    scene->lights[255].range = 6;
    scene->lights[5].cone[1].value[1] = 7;
    scene->lights[6].enabled = true;
    scene->grid[1][2].value[1] = 9;
    return buffer;
}

static struct gpu_buffer *create_storage(struct gpu *gpu)
{
    struct gpu_buffer *buffer = gpu_create_buffer(gpu, BUFFER_SIZE);
    layouts_get_Storage_runtime_lights(buffer->data)[2].cone[1][0] = 15;
    *(layouts_Storage *)buffer->data = (layouts_Storage){
        .late = 10, .tiny = 11, .signed_ = -12, .operator_2 = 13, .operator_ = 14};
    return buffer;
}

// Whole structs are assigned after the values that follow them, which they must not overwrite.
static struct gpu_buffer *create_tight(struct gpu *gpu)
{
    struct gpu_buffer *buffer = gpu_create_buffer(gpu, BUFFER_SIZE);
    layouts_Tight *tight = buffer->data;
    layouts_get_Tight_tail(tight)[0] = 24;
    *tight = (layouts_Tight){.after_pair = 17, .after_pairs = 21, .before_tail = 23};
    tight->pair = (layouts_Pair_packed){.narrow = 16};
    tight->pairs[0][1].wide = 18;
    tight->pairs_last[0].narrow = 19;
    tight->pairs_last_last = (layouts_Pair_packed){.narrow = 20};
    tight->rotation[2][0] = 22;
    return buffer;
}

static layouts_Push create_push_constants(struct gpu *gpu)
{
    struct gpu_buffer *list = gpu_create_buffer(gpu, 2 * sizeof(layouts_Node));
    layouts_Node *nodes = list->data;
    nodes[0].next = list->address + sizeof *nodes;
    nodes[1].weight = 25;
    struct gpu_buffer *positions = gpu_create_buffer(gpu, BUFFER_SIZE);
    layouts_get_Positions_positions(positions->data)[3][1] = 26;
    return (layouts_Push){.head = list->address, .address = positions->address};
}

START_TEST(shader_reads_the_values_that_the_structs_store)
{
    struct gpu *gpu = gpu_open_device();
    struct gpu_buffer *results = gpu_create_buffer(gpu, BUFFER_SIZE);
    const struct gpu_descriptor descriptors[] = {
        {layouts_Scene_SET, layouts_Scene_BINDING, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
         .buffer = create_scene(gpu)},
        {layouts_Storage_SET, layouts_Storage_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         .buffer = create_storage(gpu)},
        {layouts_Tight_SET, layouts_Tight_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         .buffer = create_tight(gpu)},
        {layouts_Results_SET, layouts_Results_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         .buffer = results},
    };
    const layouts_Push push_constants = create_push_constants(gpu);
    const struct gpu_program program = {
        .compute = {words, COUNT(words)},
        .descriptors = descriptors,
        .descriptor_count = COUNT(descriptors),
        .constants = &(struct gpu_constant){layouts_bias_CONSTANT_ID, 0x3f800000}, // 1.0
        .constant_count = 1,
        .push_constants = &push_constants,
        .push_constant_size = layouts_PUSH_CONSTANT_OFFSET + layouts_PUSH_CONSTANT_SIZE,
    };
    gpu_dispatch_compute(gpu_create_pipeline(gpu, &program), 1, 1, 1);
    for (int i = 0; i < RESULT_COUNT; i++)
        ck_assert_float_eq(layouts_get_Results_results(results->data)[i], (float)(i + 1));
    gpu_close_device(gpu);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("reflection");
    TCase *tests = tcase_create("buffers");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, shader_reads_the_values_that_the_structs_store);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
