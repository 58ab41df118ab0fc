/* Reading a file of send counts, as gt_net_usage_to_text() writes it or as people rework it. */
#ifndef GTI_CLI_NET_COUNTS_H
#define GTI_CLI_NET_COUNTS_H

#include <gametags/net.h>

typedef struct gti_counts {
    const gt_registry *registry;
    const gt_net_table *table;
    gt_net_usage *usage;
    size_t left_out; /* lines whose tag is not in the table */
} gti_counts;

/* Adds the file's counts to `usage`, with findings on standard error. Gives false if the file, or
 * any line of it, could not be read. */
bool gti_counts_read(gti_counts *counts, const char *path);

#endif
