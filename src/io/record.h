/* What a load leaves behind. All its text lives in the project. */
#ifndef GTI_IO_RECORD_H
#define GTI_IO_RECORD_H

#include "io/config.h"
#include "io/findings.h"

/* A value from one of Unreal's ini files. */
typedef struct gti_setting {
    const char *text;
    uint32_t number;  /* of a number or a switch */
    const char *file; /* NULL for a default */
    gti_place place;
} gti_setting;

typedef GTI_ARRAY(gti_setting) gti_settings;

typedef struct gti_net_settings {
    gti_setting fast_replication;
    gti_setting container_size_bits;
    gti_setting first_segment_bits;
    gti_settings common_tags;
} gti_net_settings;

struct gt_project {
    const gt_allocator *allocator;
    const gt_registry *registry;
    const char *root;
    GTI_ARRAY(const char *) files;
    gti_findings findings;
    gti_net_settings net;
    gti_config config;
    gt_files host; /* all zero unless the files are the host's */
    gti_arena text;
};

/* An empty record with the default settings, or NULL. */
gt_project *gti_project_create(const gt_allocator *allocator);

#endif
