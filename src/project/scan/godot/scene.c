/* The sections and properties of a `.tscn` or a `.tres`. */
#include "project/scan/godot/reader.h"

typedef struct scene {
    gti_gd_reader r;
    gti_intern ids; /* of the files that it refers to; the value is the position of the path */
    /* The section at hand. */
    size_t header;
    const char *node; /* its path from the root, or `:id` for a resource */
    bool has_script;
    bool is_override; /* its node is defined in another scene */
} scene;

/* Where the value of one of the header's attributes starts, or 0. */
static size_t attribute(const scene *s, const char *name) {
    size_t end = gti_gd_at(&s->r, s->header).last;
    for (size_t at = s->header + 1; at < end; at = gti_gd_at(&s->r, at).last + (size_t)1) {
        if (gti_gd_among(&s->r, at, name) && gti_gd_is(&s->r, at + 1, '=')) {
            return at + 2;
        }
    }
    return 0;
}

static gti_span text_at(const scene *s, size_t at) {
    return gti_gd_at(&s->r, at).text;
}

static const char *joined(const scene *s, gti_span first, const char *sign, gti_span second) {
    gti_scan_worker *worker = s->r.worker;
    worker->name.length = 0;
    gti_text_add_span(&worker->name, first);
    gti_text_add(&worker->name, sign);
    gti_text_add_span(&worker->name, second);
    worker->failed |= worker->name.failed;
    return gti_worker_keep(worker, gti_text_span(&worker->name));
}

/* The holder that `ExtResource("id")` or `SubResource("id")` stands for. */
static gti_span holder_at(const scene *s, size_t at) {
    gti_span id = text_at(s, at + 2);
    return gti_span_of(
        gti_gd_among(&s->r, at, "SubResource")
            ? joined(s, gti_span_of(s->r.worker->file->path), "::", id)
            : gti_godot_path(s->r.worker, text_at(s, gti_intern_value(&s->ids, id))));
}

/* Gives a role to each string in these tokens that has none. */
static void mark_rest(scene *s, size_t first, size_t end, gti_gd_role role, gti_gd_role of_names) {
    for (size_t at = first; at < gti_min(end, s->r.tokens.count); at++) {
        gti_gd_token *token = &s->r.tokens.items[at];
        if (gti_token_is_string(token->kind) && token->role == GTI_GD_TEXT) {
            bool is_path = gti_gd_among(&s->r, at - 2, "NodePath ExtResource SubResource");
            token->role = (uint8_t)(is_path ? GTI_GD_NOTHING : token->is_name ? of_names : role);
        }
    }
}

static void read_node(scene *s) {
    gti_scan_worker *worker = s->r.worker;
    const char *file = worker->file->path;
    size_t parent = attribute(s, "parent");
    size_t type = attribute(s, "type");
    size_t instance = attribute(s, "instance");
    gti_span name = text_at(s, attribute(s, "name"));
    s->node = !parent                                ? "."
              : gti_span_is(text_at(s, parent), ".") ? gti_worker_keep(worker, name)
                                                     : joined(s, text_at(s, parent), "/", name);
    s->is_override = !type;
    if (gti_span_is(text_at(s, type), "GameplayEntity")) {
        gti_godot_add_fact(worker, gti_span_of("tags"), "%s#%s|tags", file, s->node);
        gti_godot_add_fact(worker, gti_span_of("archetype"), "%s#%s|archetype", file, s->node);
    }
    if (instance) {
        gti_godot_add_fact(worker, holder_at(s, instance), "%s#%s@", file, s->node);
    }
}

static void read_header(scene *s, size_t open) {
    gti_gd_reader *r = &s->r;
    s->header = open;
    s->has_script = s->is_override = false;
    gti_span id = text_at(s, attribute(s, "id"));
    if (gti_gd_among(r, open + 1, "node")) {
        read_node(s);
    } else {
        s->node = joined(s, gti_span_of(""), ":", id);
    }
    if (gti_gd_among(r, open + 1, "ext_resource")) {
        gti_entry *entry = gti_intern_add(r->worker->scan->allocator, &s->ids, id);
        r->worker->failed |= !entry;
        if (entry) {
            gti_store_u32(&entry->value, (uint32_t)attribute(s, "path"));
        }
    }
    size_t binds = attribute(s, "binds");
    mark_rest(s, binds, gti_gd_at(r, binds).last, GTI_GD_VALUE, GTI_GD_VALUE);
    /* The other attributes name nodes, types and files. Groups are left as text. */
    for (size_t at = open + 1; at < gti_gd_at(r, open).last; at++) {
        if (gti_gd_at(r, at).parent == open || gti_gd_is(r, at - 1, '(')) {
            mark_rest(s, at, at + 1, GTI_GD_NOTHING, GTI_GD_NOTHING);
        }
    }
}

static void read_built_in_script(scene *s, size_t value) {
    gti_scan_worker *worker = s->r.worker;
    gti_span written = text_at(s, value);
    gti_text text = gti_text_growing(worker->scan->allocator);
    gti_gd_offsets offsets = {0};
    gti_gd_unescape(worker, written, &text, &offsets);
    if (!worker->failed) {
        gti_gd_read_script(
            &(gti_gd_reader){worker, gti_text_span(&text), offsets.items, .origin = written.text},
            joined(s, gti_span_of(worker->file->path), ":", gti_span_of(s->node)));
    }
    s->r.tokens.items[value].role = GTI_GD_NOTHING;
    GTI_ARRAY_FREE(worker->scan->allocator, &offsets);
    gti_text_free(&text);
}

/* The keys of an animation's track, each as `{"args": [...], "method": &"name"}`. */
static void read_method_calls(scene *s, size_t first, size_t end) {
    gti_gd_reader *r = &s->r;
    for (size_t at = first; at < end; at++) {
        if (gti_span_is(text_at(s, at), "args") && gti_gd_is(r, at + 2, '[')) {
            size_t close = gti_gd_at(r, at + 2).last;
            if (gti_span_is(text_at(s, close + 2), "method")) {
                gti_gd_mark_call(r, text_at(s, close + 4), true, at + 2, GTI_GD_LIKELY);
            }
            mark_rest(s, at + 2, close, GTI_GD_VALUE, GTI_GD_VALUE);
            at = close;
        }
    }
}

/* The engine's own properties hold no tags, and a script's come after `script`. */
static void read_property(scene *s, size_t key, size_t end) {
    gti_gd_reader *r = &s->r;
    gti_scan_worker *worker = r->worker;
    gti_span name = text_at(s, key);
    size_t value = key + 2;
    if (gti_span_is(name, "script")) {
        s->has_script = true;
        gti_godot_add_fact(worker, holder_at(s, value), "%s#%s", worker->file->path, s->node);
    } else if (gti_span_is(name, "script/source") && gti_gd_is_string(r, value)) {
        read_built_in_script(s, value);
    } else if (gti_span_is(name, "editor_description")) {
        gti_gd_mark(r, value, GTI_GD_NOTHING, GTI_GD_SURE);
    } else if (gti_starts_with(name, "tracks/")) {
        read_method_calls(s, value, end);
    } else if ((s->has_script || s->is_override || gti_span_among(name, "tags archetype")) &&
               (gti_gd_is_string(r, value) || gti_gd_is(r, value, '[') ||
                gti_gd_among(r, value, "PackedStringArray Array"))) {
        gti_godot_add_fact(worker, gti_span_of(""), "%.*s", (int)name.length, name.text);
        gti_gd_mark(r, value, gti_gd_role_of(gti_span_of(gti_godot_kind_of(worker, s->node, name))),
                    GTI_GD_SURE);
    }
    bool is_scripts = s->has_script || gti_starts_with(name, "metadata/");
    mark_rest(s, value, end, is_scripts ? GTI_GD_VALUE : GTI_GD_TEXT,
              is_scripts || s->is_override ? GTI_GD_VALUE : GTI_GD_TEXT);
}

void gti_read_scene(gti_scan_worker *worker, gti_span text) {
    scene s = {{worker, .text = text}, .ids.match_case = true, .node = ""};
    gti_gd_tokenize(&s.r, true);
    for (size_t at = 1, end; at < s.r.tokens.count && !worker->failed; at = end) {
        end = at;
        do {
            end = gti_gd_at(&s.r, end).last + (size_t)1;
        } while (end < s.r.tokens.count && !gti_gd_at(&s.r, end).starts_line);
        if (gti_gd_is(&s.r, at, '[')) {
            read_header(&s, at);
        } else if (gti_gd_is(&s.r, at + 1, '=') && at + 2 < end) {
            read_property(&s, at, end);
        }
    }
    gti_intern_free(worker->scan->allocator, &s.ids);
    gti_gd_finish(&s.r);
}
