/* A save's section of abilities. docs/formats.md has the layout. */
#include "ability/run/image.h"
#include "effect/run/state/saved_inputs.h"

static void save_run(gti_saver *saver, const gt_world *world, const gti_run *run, gt_time now) {
    size_t living = 0;
    gti_saver_name(saver, gti_span_of(run->def->named.name));
    gti_saver_fields(saver, world, gti_run_fields(), &run->state, now);
    gti_put_text(&saver->out, (gti_span){(const char *)run->data, run->def->data_size});
    for (size_t i = 0; i < run->target_count; i++) {
        living += gti_resolve(world, run->targets[i]) != GT_ENTITY_NONE;
    }
    gti_saver_number(saver, living);
    for (size_t i = 0; i < run->target_count; i++) {
        if (gti_resolve(world, run->targets[i]) != GT_ENTITY_NONE) {
            gti_saver_number(saver, run->targets[i].index + 1U);
        }
    }
    gti_save_inputs(saver, world, run->inputs);
}

static void save_owner(gti_saver *saver, const gt_world *world, const gti_owner *owner) {
    gt_time now = gti_own_time(world, owner->recharge.owner.index);
    gti_saver_number(saver, owner->grants.count);
    for (size_t i = 0; i < owner->grants.count; i++) {
        gti_grant_record grant = gti_record_of_grant(owner->grants.items[i]);
        gti_saver_def(saver, world, GTI_ABILITIES, grant.ability);
        gti_saver_number(saver, grant.flags);
        gti_saver_float(saver, grant.host_level);
        gti_saver_float(saver, grant.level);
    }
    gti_saver_number(saver, owner->charges.count);
    for (size_t i = 0; i < owner->charges.count; i++) {
        gti_saver_def(saver, world, GTI_ABILITIES, (uint32_t)owner->charges.items[i].ability);
        gti_saver_fields(saver, world, gti_charge_fields(), &owner->charges.items[i], now);
    }
    gti_saver_number(saver, gti_started_run_count(owner));
    GTI_FOR_RUNS(run, owner) {
        if (!run->is_starting) {
            save_run(saver, world, run, now);
        }
    }
}

void gti_abilities_save(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    GTI_FOR_ENTITIES (world, entity) {
        const gti_owner *owner = gti_own_owner_of(world, entity);
        if (gti_owns_anything(owner)) {
            gti_saver_entity(saver, entity, &next);
            save_owner(saver, world, owner);
        }
    }
}

typedef struct owner_reader {
    gti_loader *loader;
    const gt_world *world;
    gti_bytes *image;
    gti_bytes tags; /* that its runs grant */
    gt_time now;
    gti_map granted; /* two names of a save can stand for one ability */
    gti_inputs_reader inputs;
} owner_reader;

/* Today's definition, or NULL for one that is left out. */
static const gti_ability_def *read_ability(const owner_reader *r) {
    gti_saved_name *name = gti_loader_needed_name(r->loader);
    uint32_t id = gti_saved_id(r->world, GTI_ABILITIES, name);
    if (name && id == 0) {
        gti_loader_skip(name, GT_SKIP_UNKNOWN_ABILITY);
    }
    return id != 0 ? gti_ability_at(r->world, id) : NULL;
}

static uint32_t read_grants(owner_reader *r) {
    gti_loader *loader = r->loader;
    gti_map_clear(&r->granted);
    for (size_t left = gti_loader_count(loader); left > 0 && gti_loader_is_ok(loader); left--) {
        const gti_ability_def *def = read_ability(r);
        gti_grant_record grant = {.ability = def ? def->named.id : 0};
        grant.flags = (uint32_t)gti_loader_number(loader, GTI_GRANT_FLAGS);
        grant.host_level = gti_loader_float(loader);
        grant.level = gti_loader_float(loader);
        if (def && gti_map_get(&r->granted, grant.ability) == 0 &&
            gti_loader_check_memory(loader, gti_map_put(gti_world_allocator(r->world), &r->granted,
                                                        grant.ability, 1))) {
            gti_bytes_add(r->image, &grant, sizeof grant);
        }
    }
    return (uint32_t)r->granted.count;
}

/* Each id is above the one before, and none is newer than the clock's last. */
static void expect_next_id(gti_loader *loader, uint64_t *last, uint64_t id) {
    gti_in_expect(&loader->in, id > *last && id <= loader->clock.last_id,
                  "its abilities' charges or runs are not in ascending order");
    *last = id;
}

static uint32_t read_spent_charges(owner_reader *r) {
    gti_loader *loader = r->loader;
    uint32_t count = 0;
    uint64_t last = 0;
    for (size_t left = gti_loader_count(loader); left > 0 && gti_loader_is_ok(loader); left--) {
        const gti_ability_def *def = read_ability(r);
        gti_charge charge = {.ability = def ? def->named.id : 0};
        gti_loader_fields(loader, gti_charge_fields(), &charge, r->now);
        expect_next_id(loader, &last, charge.id);
        gti_bytes_add(r->image, &charge, def ? sizeof charge : 0);
        count += def != NULL;
    }
    return count;
}

/* A run whose steps have changed is kept as far as it takes to cancel it. */
static void read_run(owner_reader *r, uint64_t *last) {
    gti_loader *loader = r->loader;
    size_t start = r->image->count;
    gti_run_record record = {.def = read_ability(r)};
    const gti_ability_def *def = record.def;
    gti_run_state *state = &record.state;
    gti_loader_fields(loader, gti_run_fields(), state, r->now);
    expect_next_id(loader, last, state->id);
    state->due = state->wait_id != 0 ? state->due : 0;
    gti_in_expect(&loader->in,
                  state->wait_id <= loader->clock.last_id &&
                      (!def || state->fingerprint != def->fingerprint ||
                       state->step + (state->wait_id != 0) <= def->step_count),
                  "a run is past its last step");
    gti_span data = gti_loader_text(loader);
    size_t data_size = def ? def->data_size : 0;
    char *room = gti_bytes_extend(r->image, sizeof record + data_size);
    if (room && gti_loader_is_ok(loader)) {
        memcpy(memset(room + sizeof record, 0, data_size), data.text,
               gti_min(data.length, data_size));
    }
    record.target_count = (uint32_t)gti_loader_number(loader, GT_MAX_TARGETS);
    for (size_t i = 0; i < record.target_count && gti_loader_is_ok(loader); i++) {
        gti_reference target = gti_loader_reference(loader);
        gti_bytes_add(r->image, &target, sizeof target);
    }
    gti_given given = {.context = gti_load_inputs(&r->inputs).context};
    given.ability = given.context.type.name && def ? (uint16_t)def->named.id : 0;
    record.inputs_size = (uint32_t)gti_given_size(&given);
    gti_given_append(&given, r->image);
    if (!def || r->image->failed) {
        r->image->count = start;
        return;
    }
    memcpy(r->image->items + start, &record, sizeof record);
    for (size_t i = 0; i < gti_container_explicit(def->active_tags); i++) {
        gti_bytes_add(&r->tags,
                      &(gti_held_tag){gti_container_ids(def->active_tags)[i], {.count = 1}, 0},
                      sizeof(gti_held_tag));
    }
}

static void read_owner(owner_reader *r, gt_entity entity) {
    gti_loader *loader = r->loader;
    gti_owner_record head = {0};
    uint64_t last = 0;
    r->now = gti_loader_own_time(loader, entity);
    gti_bytes_add(r->image, &head, sizeof head);
    head.grant_count = read_grants(r);
    head.charge_count = read_spent_charges(r);
    for (uint64_t left = gti_loader_number(loader, GT_MAX_RUNS);
         left > 0 && gti_loader_is_ok(loader); left--) {
        read_run(r, &last);
    }
    if (gti_loader_check_memory(loader, !r->image->failed && !r->tags.failed)) {
        memcpy(r->image->items, &head, sizeof head);
    }
    gti_loader_put_image(loader, entity, GTI_ABILITY_SUBSYSTEM);
    gti_bytes_add(r->image, r->tags.items, r->tags.count);
    gti_bytes_clear(&r->tags);
    gti_loader_put_image(loader, entity, GTI_TAG_SUBSYSTEM);
}

void gti_abilities_stage_load(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    owner_reader r = {.loader = loader,
                      .world = world,
                      .image = &staged->scratch,
                      .tags.allocator = gti_world_allocator(world)};
    gti_inputs_reader_open(&r.inputs, loader, world);
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity entity = gti_loader_entity(loader, &next);
        if (gti_loader_is_ok(loader)) {
            read_owner(&r, entity);
        }
    }
    gti_inputs_reader_close(&r.inputs);
    gti_bytes_free(&r.tags);
    gti_map_free(gti_world_allocator(world), &r.granted);
}
