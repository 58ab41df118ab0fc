/* An effect that grants a tag switches another on or off through its `ongoing` query. A cycle of
 * such links never comes to rest if it switches off an odd number of times; with an even number,
 * one side simply wins. */
#include "project/scan/effects/loops.h"

#include "base/error.h"

enum {
    MOST_QUERY_TAGS = 32
};

/* Each effect has three nodes: being switched on, being switched off, and being applied. */
typedef enum happening {
    GOES_ON,
    GOES_OFF,
    IS_APPLIED,
    HAPPENINGS
} happening;

typedef struct edge {
    uint32_t to;
    uint32_t next; /* the node's next edge, plus 1 */
} edge;

typedef struct node {
    uint32_t first_edge; /* plus 1 */
    uint32_t came_from;
    uint32_t reached_by;           /* the search, plus 1 */
    uint32_t queued;               /* the queue of a search lies in these, in order */
    const gti_effect_facts *facts; /* in an effect's first node, or NULL once it is reported */
} node;

typedef struct graph {
    gt_scan *scan;
    const gt_effect_library *library;
    node *nodes;
    GTI_ARRAY(edge) edges;
} graph;

static uint32_t node_of(gt_effect effect, happening what) {
    return effect.id * HAPPENINGS + what;
}

static void add_edge(graph *g, uint32_t from, uint32_t to) {
    edge e = {to, g->nodes[from].first_edge};
    g->scan->failed |= !GTI_PUSH(g->scan->allocator, &g->edges, e);
    g->nodes[from].first_edge = g->scan->failed ? e.next : (uint32_t)g->edges.count;
}

/* Tries the grant on a target with none of the query's other tags, with each one, and with all. */
static void link_switches(graph *g, gt_effect granter, gt_effect needy, const gt_query *query) {
    const gt_registry *registry = gt_effect_library_registry(g->library);
    const gt_container *granted = gt_effect_target_tags(g->library, granter);
    gt_tag tags[MOST_QUERY_TAGS];
    size_t count = gti_min(gt_query_tags(query, tags, MOST_QUERY_TAGS), MOST_QUERY_TAGS);
    bool is_read = false;
    for (size_t i = 0; i < count; i++) {
        is_read |= gt_container_has(granted, tags[i]);
    }
    gt_container held = {0};
    bool switches[2] = {false, false};
    for (size_t trial = 0; is_read && trial < count + 2; trial++) {
        gt_container_clear(&held);
        for (size_t i = 0; i < count; i++) {
            bool is_held = (i == trial || trial == count) && !gt_container_has(granted, tags[i]);
            g->scan->failed |= is_held && gt_container_add(registry, &held, tags[i]) != GT_OK;
        }
        bool before = gt_query_matches(query, &held);
        g->scan->failed |= gt_container_union(registry, &held, granted) != GT_OK;
        switches[before ? GOES_OFF : GOES_ON] |= gt_query_matches(query, &held) != before;
    }
    gt_container_free(registry, &held);
    for (happening result = GOES_ON; result <= GOES_OFF; result++) {
        if (switches[result]) {
            add_edge(g, node_of(granter, GOES_ON), node_of(needy, result));
            add_edge(g, node_of(granter, GOES_OFF),
                     node_of(needy, result == GOES_ON ? GOES_OFF : GOES_ON));
        }
    }
}

static bool leads_to(graph *g, uint32_t start, uint32_t goal) {
    g->nodes[0].queued = start;
    for (size_t next = 0, end = 1; next < end; next++) {
        uint32_t at = g->nodes[next].queued;
        for (uint32_t e = g->nodes[at].first_edge; e > 0; e = g->edges.items[e - 1].next) {
            uint32_t to = g->edges.items[e - 1].to;
            if (g->nodes[to].reached_by != start + 1) {
                g->nodes[to].reached_by = start + 1;
                g->nodes[to].came_from = at;
                if (to == goal) {
                    return true;
                }
                g->nodes[end++].queued = to;
            }
        }
    }
    return false;
}

static void report_loop(graph *g, gt_effect effect, happening first, happening last) {
    uint32_t start = node_of(effect, first);
    const gti_effect_facts *facts = g->nodes[node_of(effect, GOES_ON)].facts;
    if (!facts || !leads_to(g, start, node_of(effect, last))) {
        return;
    }
    char names[400];
    gti_text text = gti_text_over(names, sizeof names);
    uint32_t at = node_of(effect, last);
    do {
        gt_effect member = {at / HAPPENINGS};
        gti_text_printf(&text, "%s%s", text.length > 0 ? ", " : "",
                        gti_quote(gti_span_of(gt_effect_name(g->library, member))).text);
        g->nodes[node_of(member, GOES_ON)].facts = NULL;
        at = g->nodes[at].came_from;
    } while (at != start);
    gti_scan_report(
        g->scan,
        gti_finding(GTI_CODE_EFFECT_LOOP, GT_SEVERITY_WARNING, NULL, facts->file, facts->range),
        "on one target, these effects would %s without end: %s; break the cycle",
        first == IS_APPLIED ? "apply each other" : "switch on and off", gti_text_span(&text).text);
}

static void add_effect(graph *g, const gti_effect_facts *facts, const gt_parse_desc *parse) {
    gt_effect effect = gt_effect_require(g->library, facts->name, NULL);
    g->nodes[node_of(effect, GOES_ON)].facts = effect.id != 0 ? facts : NULL;
    gt_error error = {0};
    gt_query *query =
        effect.id != 0 && facts->ongoing
            ? gt_query_parse_with(gt_effect_library_registry(g->library), facts->ongoing,
                                  strlen(facts->ongoing), parse, &error)
            : NULL;
    g->scan->failed |= error.status == GT_ERROR_MEMORY;
    for (gt_effect granter = {1}; query && granter.id <= gt_effect_library_effect_count(g->library);
         granter.id++) {
        link_switches(g, granter, effect, query);
    }
    gt_query_destroy(query);
}

void gti_report_effect_loops(gt_scan *scan, const gt_effect_library *library,
                             const gti_effect_survey *survey, const gt_parse_desc *parse) {
    size_t count = gt_effect_library_effect_count(library);
    size_t size = (count + 1) * HAPPENINGS * sizeof(node);
    graph g = {scan, library, .nodes = gti_alloc_zeroed(scan->allocator, size)};
    if (!g.nodes) {
        scan->failed = true;
        return;
    }
    for (size_t i = 0; i < survey->effects.count; i++) {
        add_effect(&g, &survey->effects.items[i], parse);
    }
    for (size_t i = 0; i < survey->links.count; i++) {
        const gti_effect_facts *facts = &survey->effects.items[survey->links.items[i].from];
        gt_effect from = gt_effect_require(library, facts->name, NULL);
        gt_effect to = gt_effect_require(library, survey->links.items[i].to, NULL);
        if (from.id != 0 && to.id != 0 && !facts->can_refuse) {
            add_edge(&g, node_of(from, IS_APPLIED), node_of(to, IS_APPLIED));
        }
    }
    for (gt_effect effect = {1}; g.edges.count > 0 && effect.id <= count; effect.id++) {
        report_loop(&g, effect, GOES_ON, GOES_OFF);
        report_loop(&g, effect, IS_APPLIED, IS_APPLIED);
    }
    gti_free(scan->allocator, g.nodes, size);
    GTI_ARRAY_FREE(scan->allocator, &g.edges);
}
