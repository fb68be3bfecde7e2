#include "cli/command.h"

void cli_init_command(struct cli_command *command, enum cli_alias alias)
{
    command->options.size = sizeof command->options;
    command->device.size = sizeof command->device;
    command->limits.size = sizeof command->limits;
    command->gl.size = sizeof command->gl;
    command->link.size = sizeof command->link;
    command->checks.size = sizeof command->checks;
    command->options.limits = &command->limits;
    command->options.gl = &command->gl;
    command->options.link = &command->link;
    command->options.read_includes = true;
    command->alias = alias;
}
