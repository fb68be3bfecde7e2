// Mesa's GLSL compiler, through a surfaceless EGL context on llvmpipe, which generates no machine
// code before a draw. The few declarations here spare a dependency on the EGL and GL headers.
#include "interfaces.h"

#include "../bench.h"

#include <stdlib.h>

enum {
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_CONTEXT_MINOR_VERSION = 0x30fb,
    EGL_NONE = 0x3038,
    EGL_OPENGL_API = 0x30a2,
    EGL_PLATFORM_SURFACELESS_MESA = 0x31dd,
    GL_COMPILE_STATUS = 0x8b81,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_LINK_STATUS = 0x8b82,
    GL_VERTEX_SHADER = 0x8b31,
};

void *eglGetPlatformDisplay(unsigned platform, void *native_display, const intptr_t *attributes);
unsigned eglInitialize(void *display, int *major, int *minor);
unsigned eglBindAPI(unsigned api);
void *eglCreateContext(void *display, void *config, void *shared_context, const int *attributes);
unsigned eglMakeCurrent(void *display, void *draw_surface, void *read_surface, void *context);
unsigned glCreateShader(unsigned type);
void glShaderSource(unsigned shader, int count, const char *const *texts, const int *lengths);
void glCompileShader(unsigned shader);
void glGetShaderiv(unsigned shader, unsigned name, int *value);
void glDeleteShader(unsigned shader);
unsigned glCreateProgram(void);
void glAttachShader(unsigned program, unsigned shader);
void glLinkProgram(unsigned program);
void glGetProgramiv(unsigned program, unsigned name, int *value);
void glDeleteProgram(unsigned program);

static bool links_program;

static void initialize_backend(void)
{
    static const int attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                     EGL_NONE};
    links_program = bench_has_mode("gl-link");
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "true", true);
    void *display =
        BENCH_CALL(eglGetPlatformDisplay, EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!BENCH_CALL(eglInitialize, display, nullptr, nullptr) ||
        !BENCH_CALL(eglBindAPI, EGL_OPENGL_API))
        bench_exit_with_error("EGL", "cannot initialize a surfaceless display");
    void *context = BENCH_CALL(eglCreateContext, display, nullptr, nullptr, attributes);
    if (!context || !BENCH_CALL(eglMakeCurrent, display, nullptr, nullptr, context))
        bench_exit_with_error("EGL", "cannot create an OpenGL 4.5 context");
}

static bool run_entry(const struct bench_entry *entry)
{
    int status = 1;
    unsigned program = BENCH_CALL(glCreateProgram);
    for (size_t i = 0; status && i < entry->source_count; i++) {
        bool is_vertex = entry->sources[i].stage == GLSPV_STAGE_VERTEX;
        unsigned shader =
            BENCH_CALL(glCreateShader, is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        BENCH_CALL(glShaderSource, shader, 1, &entry->sources[i].text, nullptr);
        BENCH_CALL(glCompileShader, shader);
        BENCH_CALL(glGetShaderiv, shader, GL_COMPILE_STATUS, &status);
        BENCH_CALL(glAttachShader, program, shader);
        BENCH_CALL(glDeleteShader, shader);
    }
    if (status && links_program) {
        BENCH_CALL(glLinkProgram, program);
        BENCH_CALL(glGetProgramiv, program, GL_LINK_STATUS, &status);
    }
    BENCH_CALL(glDeleteProgram, program);
    return status;
}

const struct bench_backend bench_mesa = {.name = "mesa",
                                         .modes = " gl-compile gl-link ",
                                         .initialize = initialize_backend,
                                         .run = run_entry};
