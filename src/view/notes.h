/* Messages kept for the overlay. */
#ifndef VIEW_NOTES_H
#define VIEW_NOTES_H

#include "base/report.h"

enum { NOTES_KEPT = 8, NOTE_SIZE = 400 };

typedef struct note {
    xm_severity severity;
    char text[NOTE_SIZE];
} note;

/* The gravest few, in that order. Zero is an empty one. */
typedef struct notes {
    note items[NOTES_KEPT];
    size_t count, left_out;
    xm_report *echo; /* optional: it gets every message too */
} notes;

/* Empties the notes, and returns a report that fills them. */
xm_report notes_start(notes *kept, xm_report *echo);

/* Adds those that it does not hold already. */
void notes_merge(notes *kept, const notes *more);

#endif
