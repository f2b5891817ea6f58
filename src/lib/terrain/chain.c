#include "lib/terrain/chain.h"

bool sward_chains_create(sward_chains *chains, const sward_point *points, size_t edge_count) {
    /* An edge has two ends and two sides. A link is made for each filled corner between two
     * edges, or three where that corner splits a gap, and each triangle uses one up. */
    const size_t most_links = 4 * edge_count;
    *chains = (sward_chains){.points = points};
    return SWARD_RESERVE(chains->links, most_links) &&
           SWARD_RESERVE(chains->indices, 3 * most_links);
}

void sward_chains_destroy(sward_chains *chains) {
    sward_free(chains->links.items);
    sward_free(chains->indices.items);
    *chains = (sward_chains){0};
}

sward_chain sward_chain_start(sward_chains *chains, uint32_t point) {
    const uint32_t link = sward_chains_link(chains, point);
    return (sward_chain){{link, link}, link};
}

sward_chain sward_chain_split(sward_chains *chains, sward_chain *chain) {
    sward_link *links = chains->links.items;
    const uint32_t latest = chain->latest;
    sward_chain upper = sward_chain_start(chains, links[latest].point);
    const uint32_t next = links[latest].toward[SWARD_HIGH];
    if (next != SWARD_NONE) {
        links[upper.latest].toward[SWARD_HIGH] = next;
        links[next].toward[SWARD_LOW] = upper.latest;
        upper.ends[SWARD_HIGH] = chain->ends[SWARD_HIGH];
    }
    links[latest].toward[SWARD_HIGH] = SWARD_NONE;
    chain->ends[SWARD_HIGH] = latest;
    return upper;
}

void sward_chain_join(sward_chains *chains, sward_chain *lower, sward_chain upper) {
    sward_link *links = chains->links.items;
    const uint32_t shared = lower->ends[SWARD_HIGH];
    const uint32_t next = links[upper.ends[SWARD_LOW]].toward[SWARD_HIGH];
    links[shared].toward[SWARD_HIGH] = next;
    links[next].toward[SWARD_LOW] = shared;
    lower->ends[SWARD_HIGH] = upper.ends[SWARD_HIGH];
}
