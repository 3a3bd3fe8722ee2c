/* What the viewer asks of the desktop besides a window: fonts, file dialogs and a console. */
#ifndef VIEW_BACKEND_DESKTOP_H
#define VIEW_BACKEND_DESKTOP_H

#include "view/backend/window.h"

typedef struct font_file {
    void *bytes; /* from malloc() */
    size_t size;
    int index; /* of the font, in a collection */
} font_file;

/* Offers the installed fonts that have the character, the most suitable first, until `take` returns
 * true. It takes over the bytes either way. */
void desktop_offer_fonts(uint32_t character, bool (*take)(font_file file, void *context),
                         void *context);

typedef struct file_request {
    const char *title;
    const char *start;     /* a file in the folder to start from; when saving, the one proposed */
    const char *extension; /* when saving, for a name that is typed without one: "x" */
    const char *patterns;  /* of the files to list: "*.x;*.obj" */
    bool saving;
} file_request;

/* Where it has none, the viewer shows a dialog of its own. */
bool desktop_has_file_dialog(void);
/* Waits for the user, and returns a new path or NULL. It does not ask about replacing a file. */
char *desktop_choose_file(window *host, const file_request *request);

/* Call it first. On Windows the viewer has no console of its own, and joins that of the program
 * that started it. False if nobody can see what it prints. */
bool desktop_join_console(void);
/* Shows an error to a user who has no console. */
void desktop_alert(const char *text);

#endif
