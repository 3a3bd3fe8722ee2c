/* `xmesh view`: hands over to the viewer, a program of its own so that xmesh needs no graphics. */
#include "app/console.h"
#include "app/options.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/report.h"
#include "cli/commands.h"

#include <errno.h>
#include <string.h>

#ifdef _WIN32
#define VIEWER "xmesh-view.exe"
#else
#define VIEWER "xmesh-view"
#endif

int command_view(int argc, char **argv)
{
    (void)argc;
    char *self = process_own_path();
    char *folder = self ? path_folder(self) : NULL;
    char *beside = folder ? path_join(folder, VIEWER) : NULL;
    char name[] = VIEWER, *own_name = argv[0];
    argv[0] = beside && file_stat(beside).kind == FILE_REGULAR ? beside : name;
    process_become(argv[0], argv);

    xm_report report = {.on_message = console_print_message};
    if (errno == ENOENT)
        report_error(&report, NOWHERE,
                     "the viewer, " VIEWER ", is neither beside xmesh nor on PATH");
    else
        report_error(&report, IN_FILE(argv[0]), "cannot start: %s", strerror(errno));
    argv[0] = own_name;
    free(self);
    free(folder);
    free(beside);
    return EXIT_FAILED;
}
