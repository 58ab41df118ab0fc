/* Specs in snapshots, the hash, saves and reloads. They are a share of the whole world. */
#include "effect/run/specs.h"

#include "base/digest.h"
#include "effect/run/state/saved_inputs.h"

/* Its inputs follow. */
typedef struct spec_record {
    gti_spec_state state;
    uint64_t inputs_size;
} spec_record;

static const gti_field described_spec[] = {GTI_SPEC_FIELDS(GTI_DESCRIBE_FIELD)};
static const gti_fields spec_fields = {described_spec, GTI_COUNT_OF(described_spec)};

/* Runs the statement that follows for each spec that was not destroyed. */
#define FOR_SPECS(world, spec)                                                                     \
    for (size_t at = 0; at < gti_specs_of(world)->all.count; at++)                                 \
        for (gti_spec * (spec) = &gti_specs_of(world)->all.items[at];                              \
             (spec) && (spec)->state.effect != 0; (spec) = NULL)

static void snapshot_specs(const gt_world *world, gt_entity entity, gti_bytes *out) {
    if (entity != GT_ENTITY_NONE) {
        return;
    }
    FOR_SPECS(world, spec) {
        gti_bytes_add(out, &(spec_record){spec->state, gti_inputs_size(spec->inputs)},
                      sizeof(spec_record));
        gti_inputs_snapshot(spec->inputs, out);
    }
}

static uint64_t hash_specs(const gt_world *world, gt_entity entity) {
    uint64_t hash = 0;
    if (entity != GT_ENTITY_NONE) {
        return 0;
    }
    FOR_SPECS(world, spec) {
        const gti_named *def = gti_def(gti_library_of(world), GTI_EFFECTS, spec->state.effect);
        hash = gti_inputs_digest(
            world, gti_digest_fields(world, gti_digest(hash, def->hash), spec_fields, &spec->state),
            spec->inputs);
    }
    return hash;
}

static bool stage_specs(gt_world *world, gt_entity entity, gti_image image) {
    gti_spec_list *staged = &gti_specs_of(world)->staged;
    while (entity == GT_ENTITY_NONE && image.size > 0) {
        const spec_record *record = gti_image_take(&image, sizeof *record);
        const gti_inputs *inputs =
            record->inputs_size > 0 ? gti_image_take(&image, (size_t)record->inputs_size) : NULL;
        if (!GTI_RESERVE(gti_world_allocator(world), staged, 1)) {
            return false;
        }
        gti_inputs *copy = inputs ? gti_inputs_copy(world, inputs) : NULL;
        staged->items[staged->count++] = (gti_spec){record->state, copy};
        if (inputs && !copy) {
            return false;
        }
    }
    return true;
}

static void end_restoring_specs(gt_world *world, bool went_ahead) {
    gti_specs *specs = gti_specs_of(world);
    if (went_ahead) {
        *specs = (gti_specs){specs->staged, 0, specs->all};
    }
    while (specs->staged.count > 0) {
        gti_inputs_release(world, specs->staged.items[--specs->staged.count].inputs);
    }
}

static void save_specs(gti_saver *saver, const gt_world *world) {
    FOR_SPECS(world, spec) {
        gti_saver_def(saver, world, GTI_EFFECTS, spec->state.effect);
        gti_saver_fields(saver, world, spec_fields, &spec->state, 0);
        gti_save_inputs(saver, world, spec->inputs);
    }
}

static void load_specs(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    gti_inputs_reader reader;
    gti_inputs_reader_open(&reader, loader, world);
    for (uint64_t last = 0; gti_loader_has_more(loader);) {
        gti_saved_name *name = gti_loader_needed_name(loader);
        spec_record record = {.state.effect = gti_saved_id(world, GTI_EFFECTS, name)};
        gti_loader_fields(loader, spec_fields, &record.state, 0);
        gti_in_expect(&loader->in,
                      record.state.id > last && record.state.id <= loader->clock.last_id,
                      "its specs are not in ascending order");
        last = record.state.id;
        gti_given given = gti_load_inputs(&reader);
        record.inputs_size = gti_given_size(&given);
        if (record.state.effect != 0) {
            gti_bytes_add(&staged->scratch, &record, sizeof record);
            gti_given_append(&given, &staged->scratch);
        } else if (name) {
            gti_loader_skip(name, GT_SKIP_UNKNOWN_EFFECT);
        }
    }
    gti_inputs_reader_close(&reader);
    gti_loader_put_image(loader, GT_ENTITY_NONE, GTI_SPEC_SUBSYSTEM);
}

/* What new definitions read of a source is captured now, if that still lives. */
static void top_up_specs(gt_world *world) {
    FOR_SPECS(world, spec) {
        if (!gti_capture_again(world, gti_keys_to_capture(world, spec->state.effect, true),
                               gti_resolve(world, spec->state.source), GT_ENTITY_NONE,
                               &spec->inputs)) {
            gti_world_defer_no_memory(world);
        }
    }
}

static void destroy_specs(gt_world *world) {
    GTI_ARRAY_FREE(gti_world_allocator(world), &gti_specs_of(world)->all);
    GTI_ARRAY_FREE(gti_world_allocator(world), &gti_specs_of(world)->staged);
}

const gti_subsystem gti_spec_subsystem = {.snapshot = snapshot_specs,
                                          .hash = hash_specs,
                                          .stage = stage_specs,
                                          .end_restore = end_restoring_specs,
                                          .section = GTI_SECTION_SPECS,
                                          .save = save_specs,
                                          .stage_load = load_specs,
                                          .commit_load = top_up_specs,
                                          .reload = top_up_specs,
                                          .destroy = destroy_specs};
