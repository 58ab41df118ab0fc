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
    GTI_FORMAT_ENGINE_INI, /* it has redirects, among much else */

    GTI_FORMAT_LUMINA,
    GTI_FORMAT_JSON_TABLE,
    GTI_FORMAT_CSV,
    GTI_FORMAT_ASSET
} gti_file_format;

/* A file that was read. */
typedef struct gti_project_file {
    const char *path;
    gti_file_format format;
    bool is_unusual;     /* the engine may not read the tags in it */
    bool has_other_data; /* it has sections or columns that declare nothing, and may use tags */
} gti_project_file;

/* Where a redirect spells its two names. The registry keeps only the first place. */
typedef struct gti_redirect_places {
    const char *file;
    gti_place old_name;
    gti_place new_name;
} gti_redirect_places;

/* One of Unreal's modules of code. */
typedef struct gti_module {
    const char *name;
    const char *folder; /* of its project or plugin */
    bool is_shipped;    /* it is not only for the editor or for development */
} gti_module;

/* What .uproject and .uplugin files say. All zero is a project that has none. */
typedef struct gti_unreal {
    GTI_ARRAY(const char *) descriptors;
    GTI_ARRAY(const char *) plugins;         /* the names of those that are enabled or needed */
    GTI_ARRAY(const char *) outside_folders; /* of plugins, beyond the project's folder */
    GTI_ARRAY(gti_module) modules;
    bool is_incomplete; /* a descriptor could not be read */
} gti_unreal;

struct gt_project {
    const gt_allocator *allocator;
    const gt_registry *registry;
    const char *root;
    const char *path;      /* as it was given, or NULL if it is not on the disk */
    const gti_fs *fs;      /* for files that are not the host's */
    bool has_unsaved_text; /* that is a workspace's, and not the disk */
    GTI_ARRAY(gti_project_file) files;
    GTI_ARRAY(gti_redirect_places) redirect_places;
    gti_unreal unreal;
    const gti_encoding *encoding; /* of files with no mark, or NULL for UTF-8 */
    gti_findings findings;
    gti_net_settings net;
    gti_config config;
    gt_files host; /* all zero unless the files are the host's */
    gti_arena text;
};

/* An empty record with the default settings, or NULL. */
gt_project *gti_project_create(const gt_allocator *allocator);

/* What a file with no mark is read as. The setting cannot hold for the file that it is in. */
static inline const gti_encoding *gti_project_encoding_of(const gt_project *project,
                                                          const char *path) {
    return project->encoding && !gti_span_is(gti_span_of(path), "gametags.ini") ? project->encoding
                                                                                : NULL;
}

/* Whether the project has a file of this format. */
static inline bool gti_project_has(const gt_project *project, gti_file_format format) {
    bool has = false;
    for (size_t i = 0; i < project->files.count; i++) {
        has |= project->files.items[i].format == format;
    }
    return has;
}

/* As gt_project_load, through a file system that outlives the project's scan and check. It is
 * exported for the gametags_project library alone. */
GT_IO_API gt_project *gt_private_project_load(gt_registry *registry, const char *path,
                                              const gti_fs *fs, gt_error *error);

#endif
