#include "cli/commands.h"
#include "cli/output.h"

static const gti_command *const commands[] = {
    &gti_list_command,   &gti_query_command,  &gti_check_command,
    &gti_refs_command,   &gti_add_command,    &gti_comment_command,
    &gti_rename_command, &gti_remove_command, &gti_diff_command,
    &gti_init_command,   &gti_gen_command,    &gti_net_command,
    &gti_sim_command,    &gti_ui_command,     NULL};

static gti_exit run(char **words) {
    gti_args args;
    if (!gti_args_parse(commands, words, &args)) {
        return GTI_EXIT_ERROR;
    }
    if (args.globals[GTI_GLOBAL_HELP]) {
        gti_print_help(commands, args.command);
        return GTI_EXIT_OK;
    }
    if (args.globals[GTI_GLOBAL_VERSION]) {
        printf("gametags %s\n", gt_version());
        return GTI_EXIT_OK;
    }
    return args.command->run(&args);
}

int main(int argc, char **argv) {
    char **words = gti_console_start(argc, argv);
    return (int)gti_output_finish(words ? run(words) : gti_exit_out_of_memory());
}
