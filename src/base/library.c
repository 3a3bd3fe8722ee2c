/* What a program needs in order to use the library as a DLL or a shared object. */
#include "xmesh.h"

#include <stdlib.h>

const char *xm_version(void)
{
    return XM_VERSION;
}

void *xm_allocate(size_t size)
{
    return calloc(1, size > 0 ? size : 1);
}

void xm_free_memory(void *block)
{
    free(block);
}
