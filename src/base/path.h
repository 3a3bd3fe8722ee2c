/* File names as text. '/' separates everywhere, and '\\' too on Windows. Those that return `char *`
 * return a new string, or NULL when memory runs out. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

bool path_is_separator(char c);
/* A character of a path, in the form that paths are compared in: lower case on Windows. */
char path_comparable(char c);
bool path_is_absolute(const char *path);

/* Pointers into the path: "c.obj" and ".obj" for "a/c.obj". No extension gives "". */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* "a" for "a/c.obj", and "" for "c.obj". */
char *path_folder(const char *path);
/* `name` alone if it is absolute or the folder is "". */
char *path_join(const char *folder, const char *name);
/* The file of that name in the folder of another. */
char *path_beside(const char *file, const char *name);
/* Replaces the extension with `ending`, such as ".x" or "_lod1.x". */
char *path_with_ending(const char *path, const char *ending);

/* The relative path from a folder to a file, both as file_real_path gives them, with '/'. */
char *path_relative(const char *folder, const char *file);

#endif
