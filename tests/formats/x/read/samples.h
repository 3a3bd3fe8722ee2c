/* Pieces of .X files for the tests of the reader and the checks. */
#ifndef TESTS_FORMATS_X_READ_SAMPLES_H
#define TESTS_FORMATS_X_READ_SAMPLES_H

#include "formats/obj/reading.h"
#include "formats/x/write/scenes.h"

/* None of these holds a line break, so that a test decides what stands on which line. */
#define CORNERS "3;0.0;0.0;0.0;,0.0;1.0;0.0;,1.0;0.0;0.0;;"
#define FACE "1;3;0,1,2;;"
#define SQUARE "4;0.0;0.0;0.0;,0.0;1.0;0.0;,1.0;1.0;0.0;,1.0;0.0;0.0;;"
#define TWO_FACES "2;3;0,1,2;,3;0,2,3;;"
#define NORMALS "MeshNormals {3;0.0;0.0;-1.0;,0.0;0.0;-1.0;,0.0;0.0;-1.0;;" FACE "}"
#define UVS "MeshTextureCoords {3;0.0;0.0;,0.0;1.0;,1.0;0.0;;}"
#define RED "1.0;0.0;0.0;1.0;;0.0;0.0;0.0;0.0;;0.0;0.0;0.0;;"
#define BLUE "0.0;0.0;1.0;1.0;;0.0;0.0;0.0;0.0;;0.0;0.0;0.0;;"
#define PAINTED(material) "MeshMaterialList {1;1;0;" material "}"
#define TEXTURED(path) PAINTED("Material {" RED "TextureFilename {\"" path "\";}}")
#define MESH(parts) "Mesh m {" CORNERS FACE parts "}"
#define IDENTITY "1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0;"
#define BONE(name, weights) "SkinWeights {\"" name "\";" weights IDENTITY ";}"
#define MOVE "AnimationKey {2;1;0;3;1.0,2.0,3.0;;;}"
#define TRACK(children) "AnimationSet s {Animation {" children "}}"
#define GUID "<0A1B2C3D-0000-4000-8000-00000000ABCD>"
/* An arrowhead whose notch is its second corner, so that its fan folds over. */
#define ARROW "Mesh m {4;0.0;0.0;0.0;,1.0;1.0;0.0;,0.0;2.0;0.0;,3.0;1.0;0.0;;1;4;0,1,2,3;;}"

/* A text file whose body starts on line 2, unless the body brings a header of its own. */
written text_file(const char *body);

/* The same ASCII, as Notepad saves it in UTF-16. */
written as_utf16(written ascii);

/* A binary file from words with spaces between them: names, "strings", punctuation, `i1,2` and
 * `f1,2` for lists, `n1` for a lone integer, and `#31` for a token by its number. */
written binary_file(size_t float_size, const char *words);

/* `count` copies of `item`, in which each '@' stands for the copy's number. */
const char *repeated(const char *before, const char *item, size_t count, const char *after);

const char *joined(const char *first, const char *second);

/* Forgets earlier messages. The scene is valid and owned, or NULL. */
xm_scene *try_load(written file);

#endif
