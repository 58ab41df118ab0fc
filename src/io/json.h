/* JSON through jansson, with the place of each value, which jansson does not keep. */
#ifndef GTI_IO_JSON_H
#define GTI_IO_JSON_H

#include "io/load.h"

#include <jansson.h>

/* Whether text is meant as JSON, going by how it starts. */
bool gti_json_is_likely(gti_span text);

/* The document, which the caller releases, or NULL after reporting why. Comments are allowed. */
json_t *gti_json_parse(gti_load *load, gti_span text);

/* Walks the text of a parsed document in step with its values. Duplicate keys are refused and
 * jansson keeps the order of the others, so the two always agree. */
typedef struct gti_json_walk {
    gti_span rest;
} gti_json_walk;

/* Steps past one key, scalar or opening bracket, and returns where it starts. */
const char *gti_json_step(gti_json_walk *walk);

/* Steps past the next value, which is `value`, and all inside it. Returns where it starts. */
const char *gti_json_skip(gti_json_walk *walk, json_t *value);

#endif
