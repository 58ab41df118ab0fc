/* Values from a terse text: `{key: word, list: [1, 'two words', true]}`. Commas are optional. */
#ifndef TEST_EFFECT_NOTATION_H
#define TEST_EFFECT_NOTATION_H

#include <gametags/value.h>

/* Each value is placed on line 1 of the file "fx", at its key if it has one. */
gt_value notation_read(const char *text);

void notation_free(const gt_value *value);

#endif
