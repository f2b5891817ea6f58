/* What sward draws to be pressed, read or typed in, for the page to lay its own elements over. */
#include "ui/controls.h"

#include "app/web/page.h"
#include "app/window/internal.h"

const char *web_controls(web_page *p) {
    const ui_canvas *c = &p->viewer.canvas;
    page_begin_text(p);
    for (size_t i = 0; i < c->control_count; i++)
        sward_buffer_format(&p->long_text, "%s\n", ui_describe_control(c, &c->controls[i]).text);
    return page_end_text(p);
}

uint32_t web_frame_count(const web_page *p) {
    return (uint32_t)p->viewer.frames;
}

const char *web_message(const web_page *p) {
    return p->viewer.message.text;
}

const char *web_field(web_page *p) {
    const ui_field *f = viewer_field(&p->viewer);
    return f ? f->text : NULL;
}

void web_set_field(web_page *p, const char *text) {
    ui_field *f = viewer_field(&p->viewer);
    if (f) {
        ui_field_set(f, "");
        ui_field_type(f, text);
    }
    viewer_follow_dialog(&p->viewer);
    p->viewer.wants_frame = true;
}
