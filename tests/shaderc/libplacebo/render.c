// Renders a test image through several of libplacebo's pipelines, on a Vulkan device that runs on
// the CPU. Writes each result's RGBA bytes to DIR/NAME.rgba, and prints which library compiled the
// shaders.
#define _GNU_SOURCE
#include <libplacebo/options.h>
#include <libplacebo/renderer.h>
#include <libplacebo/vulkan.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOURCE_SIZE = 96 };

static const struct scene {
    const char *name, *options;
    int size;
    bool hdr;
} scenes[] = {
    {"fast", "preset=fast", 160, false},
    {"default", "preset=default", 160, false},
    {"polar", "preset=high_quality", 224, false},
    {"downscale", "preset=high_quality,downscaler=ewa_lanczos", 40, false},
    {"bicubic", "upscaler=bicubic,deband=yes,dither_method=ordered", 200, false},
    {"error-diffusion", "error_diffusion=floyd-steinberg", 128, false},
    {"adjusted", "brightness=0.1,hue=0.7,gamma=1.3,cone=yes,cone_preset=deuteranopia", 128, false},
    {"tone-mapped", "preset=default,tone_mapping=bt2390", 128, true},
    {"peak-detected", "preset=high_quality,allow_delayed_peak=no", 128, true},
};

static int errors;

static void log_error(void *user, enum pl_log_level level, const char *message)
{
    (void)user, (void)level;
    fprintf(stderr, "libplacebo: %s\n", message);
    errors++; // libplacebo would otherwise continue without the failed pass
}

static void require_success(bool condition, const char *action)
{
    if (!condition || errors) {
        fprintf(stderr, "error: cannot %s\n", action);
        exit(EXIT_FAILURE);
    }
}

// Ramps, rings and hard edges.
static pl_tex create_source_texture(pl_gpu gpu)
{
    static uint16_t pixels[SOURCE_SIZE][SOURCE_SIZE][4];
    for (int y = 0; y < SOURCE_SIZE; y++) {
        for (int x = 0; x < SOURCE_SIZE; x++) {
            pixels[y][x][0] = x * 680;
            pixels[y][x][1] = (x * x + y * y) * 97;
            pixels[y][x][2] = (x / 12 + y / 12) % 2 * 50000;
            pixels[y][x][3] = UINT16_MAX;
        }
    }
    return pl_tex_create(gpu, pl_tex_params(.w = SOURCE_SIZE, .h = SOURCE_SIZE,
                                            .format = pl_find_named_fmt(gpu, "rgba16"),
                                            .sampleable = true, .initial_data = pixels));
}

static struct pl_frame create_frame(pl_tex texture, int bits, struct pl_color_space color_space)
{
    struct pl_frame frame = {.num_planes = 1, .repr = pl_color_repr_rgb, .color = color_space};
    frame.planes[0] =
        (struct pl_plane){.texture = texture, .components = 3, .component_mapping = {0, 1, 2}};
    frame.repr.bits = (struct pl_bit_encoding){.sample_depth = bits, .color_depth = bits};
    return frame;
}

static void save_image(pl_gpu gpu, pl_tex texture, const char *directory, const char *name)
{
    char path[4096];
    size_t size = (size_t)texture->params.w * texture->params.h * 4;
    void *pixels = malloc(size);
    require_success(pl_tex_download(gpu, pl_tex_transfer_params(.tex = texture, .ptr = pixels)),
                    "download");
    snprintf(path, sizeof path, "%s/%s.rgba", directory, name);
    FILE *file = fopen(path, "wb");
    require_success(file && fwrite(pixels, size, 1, file) == 1 && fclose(file) == 0,
                    "write the image");
    free(pixels);
}

static void render_scene(pl_gpu gpu, pl_tex source, const struct scene *scene,
                         const char *directory)
{
    pl_options options = pl_options_alloc(gpu->log);
    require_success(pl_options_load(options, scene->options), "read the scene's options");
    pl_tex target = pl_tex_create(gpu, pl_tex_params(.w = scene->size, .h = scene->size,
                                                     .format = pl_find_named_fmt(gpu, "rgba8"),
                                                     .renderable = true, .storable = true,
                                                     .blit_dst = true, .host_readable = true));
    struct pl_frame from =
        create_frame(source, 16, scene->hdr ? pl_color_space_hdr10 : pl_color_space_bt709);
    struct pl_frame to = create_frame(target, 8, pl_color_space_srgb);
    pl_renderer renderer = pl_renderer_create(gpu->log, gpu);
    require_success(pl_render_image(renderer, &from, &to, &options->params) &&
                        !pl_renderer_get_errors(renderer).errors,
                    scene->name);
    save_image(gpu, target, directory, scene->name);
    pl_renderer_destroy(&renderer);
    pl_tex_destroy(gpu, &target);
    pl_options_free(&options);
}

int main(int argc, char **argv)
{
    require_success(argc == 2, "run without an output directory");
    Dl_info compiler;
    require_success(dladdr(dlsym(RTLD_DEFAULT, "shaderc_compile_into_spv"), &compiler),
                    "find libshaderc");
    puts(compiler.dli_fname);

    pl_log log =
        pl_log_create(PL_API_VER, pl_log_params(.log_cb = log_error, .log_level = PL_LOG_ERR));
    pl_vulkan vulkan = pl_vulkan_create(log, pl_vulkan_params(.allow_software = true));
    require_success(vulkan, "create a Vulkan device");
    pl_tex source = create_source_texture(vulkan->gpu);
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++)
        render_scene(vulkan->gpu, source, &scenes[i], argv[1]);
    pl_tex_destroy(vulkan->gpu, &source);
    pl_vulkan_destroy(&vulkan);
    pl_log_destroy(&log);
    return EXIT_SUCCESS;
}
