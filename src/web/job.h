// The arguments of one compilation, which job.c and options.c collect.
#ifndef GLSPV_WEB_JOB_H
#define GLSPV_WEB_JOB_H

#include "web/web.h"

struct glspv_web_job {
    struct glspv_options options;
    struct glspv_check_options checks;
    struct glspv_gl_options gl;
    struct glspv_link_options link;
    struct glspv_device device;
    struct glspv_source *sources;
    size_t source_count;
    struct glspv_macro *macros;
    struct glspv_include include_result;
    const struct glspv_web_option *open_list; // receives the items of glspv_web_append_item()
};

// Frees the arrays that glspv_web_begin_list() allocated.
void glspv_web_free_lists(struct glspv_web_job *job);

#endif
