/* --layout: where a finished scene's animations go. */
#ifndef APP_LAYOUT_H
#define APP_LAYOUT_H

#include "xmesh.h"

typedef enum clip_layout { LAYOUT_SETS, LAYOUT_TIMELINE, LAYOUT_FILES } clip_layout;

/* Writes files beside the model. An ending takes the place of the model's extension. Each function
 * is false after it has reported an error. */
typedef struct layout_writer {
    const char *extension; /* the model's own, such as ".x" */
    bool (*write_scene)(const xm_scene *scene, const char *ending, void *user);
    bool (*write_text)(const char *text, size_t size, const char *ending, void *user);
    void *user;
    const char *charset; /* of the scene's names, or NULL; file names and the list are UTF-8 */
} layout_writer;

/* Leaves the scene as the model's own file is to hold it, and writes "_CLIP.x" for each clip or
 * ".clips.txt". A scene with no animation gets neither. With no writer, as for a further level of
 * detail, only the scene changes. */
bool layout_apply(xm_scene *scene, clip_layout layout, const layout_writer *writer,
                  xm_report *report);

#endif
