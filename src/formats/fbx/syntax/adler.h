/* The checksum of a zlib stream. zlib's own takes a tenth of the time that inflating does. */
#ifndef FORMATS_FBX_SYNTAX_ADLER_H
#define FORMATS_FBX_SYNTAX_ADLER_H

#include <stddef.h>
#include <stdint.h>

/* The same as zlib's adler32_z(). A stream's checksum starts as 1. */
uint32_t fbx_adler32(uint32_t checksum, const uint8_t *bytes, size_t size);

#endif
