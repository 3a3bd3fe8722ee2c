/* Finding the equal rows of a table, such as the equal vertices of a mesh. */
#ifndef SCENE_EQUAL_H
#define SCENE_EQUAL_H

#include "xmesh.h"

/* So many 32-bit words for each row. A column with NULL values is passed over. */
typedef struct table_column {
    const void *values;
    size_t words;
    bool real; /* floats, so that -0 equals 0 */
} table_column;

/* Returns, for each row, the first row that equals it; or NULL when memory runs out. */
uint32_t *find_equal_rows(const table_column *columns, size_t column_count, size_t row_count);

uint32_t *find_equal_positions(const xm_vec3 *positions, size_t count);

#endif
