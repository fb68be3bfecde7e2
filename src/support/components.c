// Loads the component module with glibc's dynamic linker.
#define _GNU_SOURCE
#include "support/components.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static glspv_job_runner *_Atomic loaded_runner;

// Writes the real path of the shared library that contains this code, which may have been loaded
// through a symbolic link, and before a chdir(). Returns false if this code is part of a program.
static bool get_library_path(char path[PATH_MAX])
{
    Dl_info info;
    struct link_map *map;
    char origin[PATH_MAX], loaded_path[PATH_MAX];
    return dladdr1(&loaded_runner, &info, (void **)&map, RTLD_DL_LINKMAP) && *map->l_name &&
           dlinfo(map, RTLD_DI_ORIGIN, origin) == 0 &&
           snprintf(loaded_path, PATH_MAX, "%s/%s", origin, basename(map->l_name)) < PATH_MAX &&
           realpath(loaded_path, path);
}

// Returns the module's path in an installed tree or a build tree. Otherwise returns its file name,
// which the dynamic linker looks up in the run path that the static library's users link with.
static const char *find_module(struct glspv_context *ctx)
{
    static const char *const directories[] = {"glspv", "."};
    char directory[PATH_MAX];
    struct stat library, module;
    if (!get_library_path(directory) || stat(directory, &library))
        return GLSPV_COMPONENT_MODULE;
    *strrchr(directory, '/') = '\0';
    for (size_t i = 0; i < GLSPV_COUNT(directories); i++) {
        const char *path =
            glspv_format_string(ctx, "%s/%s/%s", directory, directories[i], GLSPV_COMPONENT_MODULE);
        // The directory may be world-writable, so another user's file is ignored.
        if (!lstat(path, &module) && (module.st_uid == library.st_uid || module.st_uid == 0))
            return path;
    }
    return GLSPV_COMPONENT_MODULE;
}

glspv_job_runner *glspv_load_components(struct glspv_context *ctx)
{
    if (loaded_runner)
        return loaded_runner;
    const char *path = find_module(ctx);
    errno = 0;
    // The sanitizers intercept dlopen(), and then ignore the caller's run path.
    void *module = dlmopen(LM_ID_BASE, path, RTLD_NOW | RTLD_LOCAL);
    if (!module && errno == ENOMEM)
        glspv_abort_compilation(ctx, GLSPV_ERROR_MEMORY);
    glspv_job_runner *const *entry = module ? dlsym(module, "glspv_module_entry") : nullptr;
    if (!entry)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                               "cannot load the module that has SPIRV-Tools and glslang: %s",
                               dlerror());
    return loaded_runner = *entry;
}
