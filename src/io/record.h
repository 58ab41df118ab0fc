/* What a load leaves behind. All its text lives in the project. */
#ifndef GTI_IO_RECORD_H
#define GTI_IO_RECORD_H

#include "io/config.h"
#include "io/findings.h"
#include "io/system/fs.h"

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

typedef enum gti_file_format {
    GTI_FORMAT_OTHER, /* no tag file */
    GTI_FORMAT_MAIN_INI,
    GTI_FORMAT_LIST_INI,
    GTI_FORMAT_RESTRICTED_INI,
    GTI_FORMAT_LUMINA,
    GTI_FORMAT_JSON_TABLE,
    GTI_FORMAT_CSV,
    GTI_FORMAT_ASSET
} gti_file_format;

struct gt_project {
    const gt_allocator *allocator;
    const gt_registry *registry;
    const char *root;
    const char *path; /* as it was given, or NULL if it is not on the disk */
    const gti_fs *fs; /* for files that are not the host's */
    GTI_ARRAY(const char *) files;
    GTI_ARRAY(gti_file_format) formats; /* by file */
    gti_findings findings;
    gti_net_settings net;
    gti_config config;
    gt_files host; /* all zero unless the files are the host's */
    gti_arena text;
};

/* An empty record with the default settings, or NULL. */
gt_project *gti_project_create(const gt_allocator *allocator);

/* As gt_project_load, through a file system that outlives the project's scan and check. It is
 * exported for the gametags_project library alone. */
GT_IO_API gt_project *gt_private_project_load(gt_registry *registry, const char *path,
                                              const gti_fs *fs, gt_error *error);

#endif
