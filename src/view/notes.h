/* Messages kept for the panels. */
#ifndef VIEW_NOTES_H
#define VIEW_NOTES_H

#include "base/report.h"

enum { NOTES_KEPT = 40, NOTE_SIZE = 600, NOTE_PLACE_SIZE = 120 };

typedef struct note {
    xm_severity severity;
    char place[NOTE_PLACE_SIZE]; /* such as "ship.x:12", or "" */
    char text[NOTE_SIZE];
} note;

/* The gravest few, in that order. Zero is an empty one. */
typedef struct notes {
    note items[NOTES_KEPT];
    size_t count, left_out;
    xm_report *echo; /* optional: it gets every message too */
} notes;

/* Empties the notes, and returns a report that fills them, and allows what the echo does. */
xm_report notes_start(notes *kept, xm_report *echo);

/* A report that adds to them, and echoes nothing. */
xm_report notes_continue(notes *kept);

/* Adds those that it does not hold already. */
void notes_merge(notes *kept, const notes *more);

#endif
