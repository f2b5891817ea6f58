#include "scenes/terrain/ground.h"

#define DEPTH_IN_TILES 0.45
#define BRUSH_IN_WIDTHS 0.75

bool ground_shape(ground *g, double skirt, sward_error *error) {
    const uint64_t styles = skirt == g->skirt ? g->unshaped : EVERY_STYLE;
    g->skirt = skirt;
    g->unshaped = 0;
    g->undressed |= styles;
    bool shaped = true;
    for (uint32_t style = 0; style < g->document.styles.count; style++)
        if (styles & style_bit(style))
            shaped &= sward_plot_shape(&g->plots[style], &g->document.figures, style, skirt, error);
    return shaped;
}

static bool update_wardrobe(ground *g, stage *s) {
    uint64_t in_use = g->in_use | style_bit(0);
    for (size_t i = 0; (g->unshaped || !g->in_use) && i < g->document.figures.count; i++)
        in_use |= style_bit(g->document.figures.items[i].style);
    const bool is_stale = stage_take_stale(s, PART_SKINS);
    if (!is_stale && in_use == g->in_use)
        return true;
    g->in_use = in_use;
    const bool again = is_stale || s->problems[PART_SKINS].text[0];
    return wardrobe_fill(&g->wardrobe, s, &g->document, g->look.base.text, in_use, again);
}

static void suggest_settings(const ground *g, settings *all) {
    settings_suggest(all, SET_BORDER_WIDTH, (setting_value){{g->fit.width}});
    settings_suggest(all, SET_FILL_TILE, (setting_value){{g->fit.tile}});
    const double width = settings_number(all, SET_BORDER_WIDTH);
    const double aspect = garment_aspect(wardrobe_find(&g->wardrobe, 0, SWARD_GRASS));
    settings_suggest(all, SET_BORDER_REPEAT, (setting_value){{width * aspect}});
    settings_suggest(all, SET_FILL_DEPTH, (setting_value){{DEPTH_IN_TILES * g->fit.tile}});
    settings_suggest(all, SET_EDIT_BRUSH, (setting_value){{BRUSH_IN_WIDTHS * g->fit.width}});
    settings_suggest(all, SET_EDIT_GRID, (setting_value){{exp2(round(log2(g->fit.width / 2)))}});
}

static bool dress_plots(ground *g, const settings *all, sward_error *error) {
    progress_meter meter;
    const sward_progress progress = progress_start(&meter, "Laying the border");
    bool dressed = true;
    for (uint32_t style = 0; style < g->document.styles.count; style++) {
        if (!(g->in_use & style_bit(style)))
            continue;
        const sward_dress dress = wardrobe_dress(&g->wardrobe, all, &g->document, style);
        if (g->undressed & style_bit(style) ||
            sward_dress_key(&dress) != sward_dress_key(&g->plots[style].dress)) {
            dressed &= sward_plot_dress(&g->plots[style], &dress, progress, error);
            g->unpacked |= style_bit(style);
        }
    }
    g->undressed = 0;
    progress_end(&meter);
    return dressed;
}

bool ground_update(ground *g, stage *s) {
    if (!g->document.styles.count)
        return false;
    const bool has_images = update_wardrobe(g, s);
    if (!wardrobe_find(&g->wardrobe, 0, SWARD_GRASS))
        return false;
    suggest_settings(g, &s->settings);

    sward_error error;
    const bool shaped = ground_shape(g, settings_number(&s->settings, SET_PATH_SKIRT), &error);
    const bool built = dress_plots(g, &s->settings, &error) && shaped;
    problem why;
    if (g->unpacked || !built)
        stage_settle(s, PART_PLOTS, built || PROBLEM_IN_FILE(&why, g->keeper.file.text, &error),
                     &why);
    return has_images && built;
}

void ground_retrace(ground *g) {
    for (size_t style = 0; g->history.latest && style < g->document.styles.count; style++)
        for (size_t border = 0; border < SWARD_BORDERS; border++)
            sward_band_forget(&g->plots[style].bands[border]);
    g->undressed |= g->history.latest ? EVERY_STYLE : 0;
}

void ground_destroy(ground *g) {
    sward_document_destroy(&g->document);
    look_destroy(&g->look);
    sward_free(g->side_files.items);
    sward_history_destroy(&g->history);
    sward_figures_destroy(&g->before);
    wardrobe_destroy(&g->wardrobe);
    for (size_t i = 0; i < SWARD_MAX_STYLES; i++)
        sward_plot_destroy(&g->plots[i]);
}

bool ground_begin_change(ground *g, stage *s) {
    sward_figures_destroy(&g->before);
    g->has_before = sward_history_prepare(&g->history, &g->document.figures, &g->before);
    if (!g->has_before)
        stage_tell(s, true, "sward: there is no memory for this change");
    return g->has_before;
}

void ground_changed(ground *g, uint64_t styles) {
    if (!styles)
        return;
    if (g->has_before)
        sward_history_keep(&g->history, &g->before);
    else
        sward_history_touch(&g->history);
    g->has_before = false;
    g->unshaped |= styles;
}

bool ground_undo(ground *g, stage *s, bool forwards) {
    const sward_snapshots *from = forwards ? &g->history.future : &g->history.past;
    if (from->count && from->items[from->count - 1].image.is_made)
        s->stale |= stage_tag(PART_SKINS);
    g->has_before = false;
    const bool moved =
        (forwards ? sward_history_redo : sward_history_undo)(&g->history, &g->document);
    g->unshaped |= moved ? EVERY_STYLE : 0;
    return moved;
}
