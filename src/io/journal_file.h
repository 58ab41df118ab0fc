/* What a load knows of the journal that an edit keeps. project/edit/journal.h has the rest. */
#ifndef GTI_IO_JOURNAL_FILE_H
#define GTI_IO_JOURNAL_FILE_H

#define GTI_JOURNAL_NAME ".gametags-edit"

/* The last line, from when the first file may be replaced. */
#define GTI_JOURNAL_STAGED "Staged=True\n"

#endif
