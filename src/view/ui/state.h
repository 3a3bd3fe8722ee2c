/* What the panels remember from one pass to the next. */
#ifndef VIEW_UI_STATE_H
#define VIEW_UI_STATE_H

#include "base/file.h"
#include "view/ui/toolkit/canvas.h"

enum { UI_PATH_SIZE = 4096 };

typedef enum sidebar_tab {
    TAB_SCENE,
    TAB_MATERIALS,
    TAB_CHECK,
    TAB_TOOLS,
    TAB_LOOK,
    TAB_COUNT
} sidebar_tab;
typedef enum dialog_kind { DIALOG_NONE, DIALOG_KEYS, DIALOG_FILES, DIALOG_SAVE } dialog_kind;
typedef enum file_purpose {
    FILE_TO_OPEN,
    FILE_TO_ADD,
    FILE_TO_SAVE,
    FILE_FOR_PICTURE
} file_purpose;

typedef struct file_dialog {
    file_purpose purpose;
    bool awaits_system; /* the system's dialog is due, which cannot run within a pass */
    char folder[UI_PATH_SIZE], name[UI_PATH_SIZE];
    file_names entries; /* the folders, and then the files that suit */
    size_t folder_count;
    bool was_rewound; /* the list has been scrolled to its top since it was read */
} file_dialog;

typedef struct save_dialog {
    char path[UI_PATH_SIZE];
    xm_format format;
    xm_loader engine;
    bool copies_textures, drops_hidden, bakes_pose;
} save_dialog;

typedef struct interface_state {
    canvas page;
    float scale; /* pixels to a point as the user chose, or 0 for the desktop's */
    bool shows_panels, shows_inset;
    sidebar_tab tab;
    bool reveals_selection; /* the tree is to scroll to it */
    dialog_kind dialog;
    file_dialog files;
    save_dialog save;

    bool needs_pass, typing;
    bool double_click;       /* the button that is down, or has just come up, was a second press */
    uint32_t drawn_checksum; /* of the panels that are on the screen */
} interface_state;

#endif
