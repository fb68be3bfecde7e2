// Compares pixels of the first color attachment with the values that a script expects.
#include "context.h"

#include <math.h>

// In GL's window coordinates, which start at the bottom left.
struct area {
    uint32_t x, y, width, height;
};

static void read_pixels(struct context *gl)
{
    if (gl->pixels_current)
        return;
    const struct image *image = &gl->framebuffer->colors[0]->image;
    size_t size = (size_t)image->width * image->height * 4 * sizeof(float);
    if (gl->pixels.size < size)
        gl->pixels = create_buffer(size);
    read_image(image, &gl->pixels);
    gl->pixels_current = true;
}

// Returns the storage index of pixel (`x`, `y`). The computation emulates a display, and does not
// use glspv_gl_state, which is under test.
static size_t get_pixel_index(const struct framebuffer *framebuffer, uint32_t x, uint32_t y)
{
    struct area position = {x, y, framebuffer->width, framebuffer->height};
    if (framebuffer->flip_y)
        position.y = position.height - 1 - position.y;
    for (uint32_t i = 0; i < framebuffer->quarter_turns; i++)
        position = (struct area){position.height - 1 - position.y, position.x, position.height,
                                 position.width};
    return (size_t)position.y * position.width + position.x;
}

static void get_pixel(const struct context *gl, uint32_t x, uint32_t y, float color[4])
{
    const struct texture_format *format = gl->framebuffer->colors[0]->format;
    size_t start = get_pixel_index(gl->framebuffer, x, y) * format->channels;
    for (size_t c = 0; c < 4; c++) {
        if (c >= format->channels)
            color[c] = c == 3 ? 1 : 0;
        else if (format->is_float)
            color[c] = ((const float *)gl->pixels.bytes)[start + c];
        else
            color[c] = (float)gl->pixels.bytes[start + c] / 255;
    }
}

static void check_area(struct context *gl, struct area area, size_t channels, const char **line)
{
    float expected[4] = {};
    scan_floats(line, expected, channels);
    if (channels == 3 && !is_end_of_line(line))
        scan_float(line); // many piglit tests pass an alpha to `rgb`, which is ignored
    if (!area.width || !area.height)
        fail_test("the probe of %ux%u pixels is empty", area.width, area.height);
    if (area.x + area.width > gl->framebuffer->width ||
        area.y + area.height > gl->framebuffer->height)
        fail_test("the probe of %ux%u pixels at (%u, %u) is outside the framebuffer", area.width,
                  area.height, area.x, area.y);

    read_pixels(gl);
    for (uint32_t i = 0; i < area.width * area.height; i++) {
        uint32_t x = area.x + i % area.width, y = area.y + i / area.width;
        float observed[4];
        get_pixel(gl, x, y, observed);
        for (size_t c = 0; c < channels; c++) {
            if (!(fabsf(observed[c] - expected[c]) <= gl->tolerance[c]))
                fail_test("probe at (%u, %u): expected %g in %c, observed (%.3g, %.3g, %.3g, %.3g)",
                          x, y, expected[c], "rgba"[c], observed[0], observed[1], observed[2],
                          observed[3]);
        }
    }
}

static size_t scan_channels(const char **line)
{
    static const char *const names[] = {"rgb", "rgba"};
    return 3 + SCAN_NAME(line, names);
}

static uint32_t scan_coordinate(const char **line, uint32_t unit)
{
    float value = scan_float(line) * (float)unit;
    if (!(value >= 0 && value <= UINT16_MAX))
        fail_test("probe coordinate %g is outside the framebuffer", (double)value);
    return (uint32_t)value;
}

// A point or a rectangle, whose coordinates count in the given units.
static struct area scan_area(const char **line, bool rectangle, uint32_t x_unit, uint32_t y_unit)
{
    struct area area = {.width = 1, .height = 1};
    area.x = scan_coordinate(line, x_unit);
    area.y = scan_coordinate(line, y_unit);
    if (rectangle) {
        area.width = scan_coordinate(line, x_unit);
        area.height = scan_coordinate(line, y_unit);
    }
    return area;
}

// probe rgb|rgba X Y COLOR
// probe rect rgb|rgba (X, Y, WIDTH, HEIGHT) (COLOR)
// probe all rgb|rgba COLOR
void probe_pixels(struct context *gl, const char **line)
{
    bool all = accept_tokens(line, "all");
    bool rectangle = accept_tokens(line, "rect");
    size_t channels = scan_channels(line);
    struct area whole = {0, 0, gl->framebuffer->width, gl->framebuffer->height};
    check_area(gl, all ? whole : scan_area(line, rectangle, 1, 1), channels, line);
}

// relative probe [rect] ..., with coordinates from 0 to 1
void probe_relative_pixels(struct context *gl, const char **line)
{
    uint32_t width = gl->framebuffer->width, height = gl->framebuffer->height;
    bool rectangle = accept_tokens(line, "rect");
    size_t channels = scan_channels(line);
    struct area area = scan_area(line, rectangle, width, height);
    area.x = area.x < width ? area.x : width - 1;
    area.y = area.y < height ? area.y : height - 1;
    check_area(gl, area, channels, line);
}

// tolerance R G B A
void set_tolerance(struct context *gl, const char **line)
{
    scan_floats(line, gl->tolerance, 4);
}
