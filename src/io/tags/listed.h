/* The files that a project's settings name: tag tables and files of restricted tags. One that is
 * missing gets a warning at the line that names it. */
#ifndef GTI_IO_TAGS_LISTED_H
#define GTI_IO_TAGS_LISTED_H

#include "io/tags/layout.h"

/* Gives the files that RestrictedConfigFiles names their role and their owners. */
void gti_listed_mark_restricted(gti_load *load, gti_layout *layout);

/* Adds the tables of GameplayTagTableList and of gametags.ini, each once. */
void gti_listed_add_tables(gti_load *load, const gti_fs *fs, gti_layout *layout);

/* Warns of each file that is named, after a load that has no folder to look in. */
void gti_listed_report_unread(gti_load *load);

#endif
