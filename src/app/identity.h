/* Knowing a file again under any of its names. */
#ifndef APP_IDENTITY_H
#define APP_IDENTITY_H

#include "base/file.h"
#include "base/name_map.h"

static inline bool identity_same(file_status a, file_status b)
{
    return (a.kind == FILE_REGULAR || a.kind == FILE_FOLDER) && a.kind == b.kind &&
           a.device == b.device && a.number == b.number;
}

/* A name_map whose keys are files. */
static inline uint32_t identity_get(const name_map *map, file_status file)
{
    const uint64_t key[] = {file.device, file.number};
    return name_map_get_slice(map, (const char *)key, sizeof key);
}

static inline bool identity_set(name_map *map, file_status file, uint32_t value)
{
    const uint64_t key[] = {file.device, file.number};
    return name_map_set_slice(map, (const char *)key, sizeof key, value);
}

#endif
