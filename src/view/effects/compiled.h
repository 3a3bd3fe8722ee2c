/* Effects that were compiled as fx_2_0. */
#ifndef VIEW_EFFECTS_COMPILED_H
#define VIEW_EFFECTS_COMPILED_H

#include <stdbool.h>
#include <stddef.h>

bool effect_is_compiled(const void *bytes, size_t size);

/* Whether every list in it ends within the file. D3DX takes that on trust, and reads on past the
 * end of one that was cut short. */
bool compiled_effect_is_whole(const void *bytes, size_t size);

#endif
