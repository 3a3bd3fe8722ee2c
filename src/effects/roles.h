/* What a parameter of an effect stands for, as its semantic, its SAS address or its name tells. */
#ifndef EFFECTS_ROLES_H
#define EFFECTS_ROLES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum effect_class { CLASS_SCALAR, CLASS_VECTOR, CLASS_MATRIX, CLASS_TEXTURE } effect_class;

typedef enum effect_role {
    ROLE_NONE,

    /* Matrices. */
    ROLE_TRANSFORM,
    ROLE_BONES,

    /* Scalars. */
    ROLE_TIME,
    ROLE_POWER,
    ROLE_LIGHT_COUNT,

    /* Vectors. Code tests for ranges of these, so their order matters. */
    ROLE_DIFFUSE,
    ROLE_SPECULAR,
    ROLE_EMISSIVE,
    ROLE_MATERIAL_AMBIENT,
    ROLE_AMBIENT_LIGHT,
    ROLE_CAMERA_POSITION,
    ROLE_LIGHT_POSITION,
    ROLE_LIGHT_DIRECTION, /* the way that the light travels */
    ROLE_TOWARDS_LIGHT,
    ROLE_LIGHT_COLOR,

    /* Textures. */
    ROLE_DIFFUSE_MAP,
    ROLE_NORMAL_MAP,
    ROLE_SPECULAR_MAP,
    ROLE_EMISSIVE_MAP,
    ROLE_ENVIRONMENT_MAP,
    ROLE_LAYER,

    /* What only our own effects declare. */
    ROLE_LAYER_REPEATS,
    ROLE_ALPHA_CUTOFF,
    ROLE_HAS_MAP, /* its index counts from ROLE_DIFFUSE_MAP */
    ROLE_HAS_VERTEX_COLORS
} effect_role;

/* A transform is the product of some of the first three, which the others then change. */
enum {
    TRANSFORM_WORLD = 1,
    TRANSFORM_VIEW = 2,
    TRANSFORM_PROJECTION = 4,
    TRANSFORM_INVERSE = 8,
    TRANSFORM_TRANSPOSE = 16
};

typedef struct effect_meaning {
    effect_role role;
    unsigned index; /* of a light, a layer or a map; for ROLE_TRANSFORM, its bits */
    bool guessed;   /* only the name says so */
} effect_meaning;

/* What a declaration says. Any of the strings but the name may be NULL. */
typedef struct effect_clues {
    effect_class kind;
    const char *name, *semantic;
    const char *object, *sas_address; /* the annotations Object and SasBindAddress */
} effect_clues;

/* By the semantic, then the SAS address, then the name, each in any letter case. */
effect_meaning effect_meaning_of(const effect_clues *clues);

#endif
