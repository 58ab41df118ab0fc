#include "help.h"

#include "engine/engine.h"

void help_load(void) {
    /* It is not among GD_FUNCTIONS, since an export template lacks it. */
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)gd.find(
            "editor_help_load_xml_from_utf8_chars");
    for (const help_file *file = help_files; load && file->path; file++) {
        load((const char *)file->bytes);
    }
}
