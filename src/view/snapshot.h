/* Drawing a document into a picture, alone. */
#ifndef VIEW_SNAPSHOT_H
#define VIEW_SNAPSHOT_H

#include "view/document/document.h"

typedef struct snapshot {
    renderer *painter;
    const look *style;
    int largest_width, largest_height; /* of a frame that the device can draw */
    image picture;
} snapshot;

/* Makes the picture, filled with the background. Release its pixels with free(). */
bool snapshot_start(snapshot *shot, size_t width, size_t height, xm_report *report);

bool snapshot_draw(const snapshot *shot, device_area cell, document *item, const camera *view,
                   xm_report *report);

#endif
