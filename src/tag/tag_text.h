/* Reading and writing tags inside larger texts. */
#ifndef GTI_TAG_TAG_TEXT_H
#define GTI_TAG_TAG_TEXT_H

#include "base/props.h"
#include "tag/registry.h"

/* One text being parsed. Every failure of these calls is placed in it. */
typedef struct gti_reading {
    const gt_registry *registry;
    gti_span text;
    gt_parse_desc desc;
    gt_error *error;
} gti_reading;

gt_status gti_reading_open(gti_reading *reading, const gt_registry *registry, gti_span text,
                           const gt_parse_desc *desc, gt_error *error);

/* Fails at a place in the text. */
GTI_PRINTF(4, 5)
gt_status gti_reading_fail(const gti_reading *reading, const char *at, gt_status status,
                           const char *format, ...);

/* Resolves a name that something at `at` in the text stands for. */
gt_status gti_resolve_at(const gti_reading *reading, gti_span name, const char *at, gt_tag *tag);

/* Resolves a name that is part of the text, bare or in quotes. */
gt_status gti_read_name(const gti_reading *reading, gti_span name, gt_tag *tag);

/* Reads `((TagName="A"),(TagName="B"))`, and gives each tag, none included, to `take`. */
gt_status gti_read_tag_array(const gti_reading *reading, gti_span value,
                             gt_status (*take)(gt_tag tag, void *user, gt_error *error),
                             void *user);

/* Starts on a value that should be an array or a struct. An empty value is an empty one. */
gti_props gti_reading_props(gti_span value);

/* Reports the reader's fault, or text that is left after its closing bracket. */
gt_status gti_reading_close(const gti_reading *reading, const gti_props *props);

/* Fails for a field that is not one of those in `expected`, which is for people. */
gt_status gti_reading_fail_field(const gti_reading *reading, const gti_prop *prop,
                                 const char *expected);

/* Appends a name, in quotes if it has a space at an end or any of `special`. */
void gti_text_add_tag(gti_text *out, const gt_registry *registry, gt_tag tag, const char *special);

/* Appends `((TagName="A"),(TagName="B"))`, or nothing for no tags. */
void gti_text_add_unreal_tags(gti_text *out, const gt_registry *registry, const uint16_t *ids,
                              size_t count);

#endif
