/* Which rules of gametags.ini hold for a name. The nearest section wins. */
#include "project/check/state.h"
#include "project/tag_names.h"

static uint32_t scope_of(const gti_checker *c, gti_span name) {
    for (; c->subjects.count > 0 && name.length > 0; name = gti_name_parent(name)) {
        uint32_t scope = gti_intern_value(&c->subjects, name);
        if (scope > 0) {
            return scope;
        }
    }
    return c->global_scope;
}

void gti_check_index_scopes(gti_checker *c) {
    const gti_config *config = c->config;
    size_t next = 0;
    for (uint32_t i = 0; i < config->sections.count && !c->failed; i++) {
        const gti_config_section *section = &config->sections.items[i];
        gti_scope scope = {.first = next};
        while (next < config->values.count && config->values.items[next].section == i) {
            next++;
        }
        scope.end = next;
        if (section->kind == GTI_SECTION_RULES) {
            scope.outer = c->global_scope;
            c->global_scope = i + 1;
        } else if (section->kind == GTI_SECTION_TAG) {
            gti_span name = gti_span_of(section->subject);
            gti_entry *entry = gti_intern_add(c->allocator, &c->subjects, name);
            c->failed |= !entry;
            if (entry) {
                scope.outer = gti_load_u32(&entry->value);
                gti_store_u32(&entry->value, i + 1);
            }
            for (; name.length > 0; name = gti_name_parent(name)) {
                scope.depth++;
            }
        }
        c->failed |= !GTI_PUSH(c->allocator, &c->scopes, scope);
    }
    for (size_t i = 0; i < c->scopes.count; i++) {
        gti_scope *scope = &c->scopes.items[i];
        if (scope->depth > 0 && scope->outer == 0) {
            scope->outer =
                scope_of(c, gti_name_parent(gti_span_of(config->sections.items[i].subject)));
        }
    }
}

const gti_config_value *gti_check_rule(const gti_checker *c, const char *name, gti_config_key key,
                                       const char *code) {
    for (uint32_t at = c->failed ? 0 : scope_of(c, gti_span_of(name)); at > 0;
         at = c->scopes.items[at - 1].outer) {
        const gti_scope *scope = &c->scopes.items[at - 1];
        for (size_t i = scope->end; i-- > scope->first;) {
            const gti_config_value *value = &c->config->values.items[i];
            if (value->key == key && (!code || strcmp(value->name, code) == 0)) {
                return value;
            }
        }
    }
    return NULL;
}

const gti_config_value *gti_check_previous(const gti_checker *c, const gti_config_value *item) {
    for (const gti_config_value *at = item;
         at > c->config->values.items && at[-1].section == item->section; at--) {
        if (at[-1].key == item->key) {
            return at - 1;
        }
    }
    return NULL;
}

bool gti_check_is_external(const gti_checker *c, const char *name) {
    for (size_t i = 0; i < c->config->values.count; i++) {
        const gti_config_value *value = &c->config->values.items[i];
        if (value->key == GTI_KEY_EXTERNAL &&
            (gti_name_is_under(gti_span_of(name), gti_span_of(value->text)) ||
             gti_name_is_under(gti_span_of(value->text), gti_span_of(name)))) {
            return true;
        }
    }
    return false;
}
