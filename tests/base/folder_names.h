/* What a folder holds, in a form that is easy to compare. */
#ifndef TESTS_BASE_FOLDER_NAMES_H
#define TESTS_BASE_FOLDER_NAMES_H

/* The names in a scratch folder, in byte order and with '|' between them. Owned. */
const char *folder_names(const char *folder);

#endif
