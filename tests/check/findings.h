/* Asserting that a sample gives a finding, and that the remedy which it names works. */
#ifndef TESTS_CHECK_FINDINGS_H
#define TESTS_CHECK_FINDINGS_H

#include "formats/x/read/samples.h"

#define NO_OPTION "" /* converting fixes it, with --for where there is a loader */
#define NO_REMEDY NULL

typedef struct finding {
    xm_loader loader;
    const char *sample;
    const char *message; /* from the line number on, as far as it tells the finding apart */
    const char *options; /* of `xmesh convert`, with spaces between them */
} finding;

/* Writes a grey picture: a BMP if the name ends so, and otherwise a PNG. */
void put_picture(const char *name, size_t width, size_t height);

/* Forgets earlier messages, and returns the new ones. */
const char *check_path(const char *path, xm_loader loader);

/* Runs the one command that the messages advise, and returns it without the program's name. */
const char *follow_advice(const char *messages);

/* The file is written as "in.x". Without one it is the text of the finding's sample. */
void assert_finding(const finding *expected, const written *file);

#endif
