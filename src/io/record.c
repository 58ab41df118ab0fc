#include "io/record.h"

gt_project *gti_project_create(const gt_allocator *allocator) {
    gt_project *project = gti_alloc(allocator, sizeof *project);
    if (project) {
        *project = (gt_project){.allocator = allocator, .root = ""};
        project->net.container_size_bits.number = 6;
        project->net.first_segment_bits.number = 16;
    }
    return project;
}

void gt_project_destroy(gt_project *project) {
    if (!project) {
        return;
    }
    const gt_allocator *allocator = project->allocator;
    GTI_ARRAY_FREE(allocator, &project->files);
    GTI_ARRAY_FREE(allocator, &project->redirect_places);
    GTI_ARRAY_FREE(allocator, &project->unreal.descriptors);
    GTI_ARRAY_FREE(allocator, &project->unreal.plugins);
    GTI_ARRAY_FREE(allocator, &project->unreal.outside_folders);
    GTI_ARRAY_FREE(allocator, &project->unreal.modules);
    gti_findings_free(allocator, &project->findings);
    GTI_ARRAY_FREE(allocator, &project->net.common_tags);
    GTI_ARRAY_FREE(allocator, &project->config.sections);
    GTI_ARRAY_FREE(allocator, &project->config.values);
    gti_arena_free(allocator, &project->text);
    if (project->host.release) {
        project->host.release(project->host.user);
    }
    gti_free(allocator, project, sizeof *project);
}

const char *gt_project_root(const gt_project *project) {
    return project->root;
}

size_t gt_project_file_count(const gt_project *project) {
    return project->files.count;
}

const char *gt_project_file(const gt_project *project, size_t index) {
    return index < project->files.count ? project->files.items[index].path : NULL;
}

size_t gt_project_finding_count(const gt_project *project) {
    return project->findings.list.count;
}

const gt_finding *gt_project_finding(const gt_project *project, size_t index) {
    return index < project->findings.list.count ? &project->findings.list.items[index] : NULL;
}

size_t gt_project_error_count(const gt_project *project) {
    return project->findings.error_count;
}

const char *gt_project_owner(const gt_project *project, gt_tag tag) {
    const gt_registry *registry = project->registry;
    const char *owner = gt_tag_owner(registry, tag);
    if (*owner) {
        return owner;
    }
    uint32_t depth = 0;
    for (size_t i = 0; i < project->config.values.count; i++) {
        const gti_config_value *value = &project->config.values.items[i];
        const char *subject = project->config.sections.items[value->section].subject;
        gt_tag top =
            value->key == GTI_KEY_OWNER ? gt_tag_find_unredirected(registry, subject) : GT_TAG_NONE;
        if (gt_tag_matches(registry, tag, top) && gt_tag_depth(registry, top) >= depth) {
            owner = value->text;
            depth = gt_tag_depth(registry, top);
        }
    }
    return owner;
}

bool gt_project_fast_replication(const gt_project *project) {
    return project->net.fast_replication.number != 0;
}

uint32_t gt_project_container_size_bits(const gt_project *project) {
    return project->net.container_size_bits.number;
}

uint32_t gt_project_first_segment_bits(const gt_project *project) {
    return project->net.first_segment_bits.number;
}

size_t gt_project_common_tags(const gt_project *project, const char **out, size_t capacity) {
    const gti_settings *tags = &project->net.common_tags;
    for (size_t i = 0; out && i < tags->count && i < capacity; i++) {
        out[i] = tags->items[i].text;
    }
    return tags->count;
}
