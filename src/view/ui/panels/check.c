/* What `xmesh check` finds, with a button for each fix that a finding names. */
#include "app/console.h"
#include "view/ui/panels/panels.h"

void check_gather(const viewer *app, notes *all)
{
    *all = app->problems;
    notes_merge(all, &app->findings);
}

static void add_finding(viewer *app, const note *finding)
{
    gui_separator();
    gui_paragraph(widget_severity_color(finding->severity),
                  console_severity_name(finding->severity));
    gui_same_line(0);
    gui_paragraph(INK_DIM, phrase_readable(app, finding->place).text);
    gui_paragraph(INK_PLAIN, phrase_readable(app, finding->text).text);
    const char *rest = finding->text;
    for (const remedy *cure; (cure = remedy_next(&rest)) != NULL;) {
        /* Until the findings are those of the last fix, a second click would undo it. */
        if (gui_button(cure->label, 0, true) && !app->job.busy && !app->needs_rebuild) {
            remedy_apply(cure, app->check_engine, &app->wanted);
            app->needs_rebuild = true;
        }
    }
}

void tab_check(viewer *app)
{
    widget_label("Check for");
    app->needs_rebuild |= widget_engines("any engine", &app->check_engine);
    notes all;
    check_gather(app, &all);
    if (all.count == 0)
        gui_paragraph(INK_GOOD, "The check found nothing wrong.");
    for (size_t i = 0; i < all.count; i++) {
        gui_push_id(i);
        add_finding(app, &all.items[i]);
        gui_pop_id();
    }
    if (all.left_out)
        gui_paragraph(INK_DIM,
                      phrase_of("There are %zu more, which xmesh check lists.", all.left_out).text);
}
