/* Loads .X files with assimp and prints one line of JSON for each. */
#include "report.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_material(report *seen, const struct aiMaterial *material)
{
    struct aiColor4D diffuse = {0}, specular = {0}, emissive = {0};
    struct aiString texture = {0};
    float power = 0;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_SPECULAR, &specular);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS, &power, NULL);
    /* assimp guesses a texture's role from its file name, so take any role. */
    for (unsigned role = aiTextureType_DIFFUSE; role <= aiTextureType_UNKNOWN && !texture.length;
         role++)
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(role, 0), &texture);
    report_material(seen, (const float[]){diffuse.r, diffuse.g, diffuse.b, diffuse.a},
                    (const float[]){specular.r, specular.g, specular.b},
                    (const float[]){emissive.r, emissive.g, emissive.b}, power, texture.data);
}

static point point_of(struct aiVector3D v)
{
    return (point){v.x, v.y, v.z};
}

static corner corner_of(const struct aiMesh *mesh, unsigned vertex, const float *world)
{
    corner local = {.position = point_of(mesh->mVertices[vertex])};
    if (mesh->mNormals)
        local.normal = point_of(mesh->mNormals[vertex]);
    if (mesh->mTextureCoords[0]) {
        local.u = mesh->mTextureCoords[0][vertex].x;
        local.v = mesh->mTextureCoords[0][vertex].y;
    }
    return corner_transformed(local, world);
}

static double magnitudes(const void *floats, size_t size)
{
    double sum = 0;
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        sum += fabsf(value);
    }
    return sum;
}

/* assimp gives each corner of a polygon a vertex. A weight counts once for each triangle that its
 * vertex is in, so that a polygon and its fan come to the same. */
static void add_bones(report *seen, const struct aiMesh *mesh)
{
    unsigned *uses = calloc(mesh->mNumVertices + 1, sizeof *uses);
    if (!uses)
        abort();
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 2; i < face->mNumIndices; i++) {
            uses[face->mIndices[0]]++;
            uses[face->mIndices[i - 1]]++;
            uses[face->mIndices[i]]++;
        }
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        seen->bones++;
        seen->skin_sum += magnitudes(&bone->mOffsetMatrix, sizeof bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            const unsigned vertex = bone->mWeights[j].mVertexId;
            /* assimp reads 15 decimals of text, and drops a weight that is 0 in those. */
            if (bone->mWeights[j].mWeight > 1e-12F)
                seen->weights += uses[vertex];
            seen->skin_sum += magnitudes(&mesh->mVertices[vertex], sizeof *mesh->mVertices) *
                              bone->mWeights[j].mWeight * uses[vertex];
        }
    }
    free(uses);
}

static void add_mesh(report *seen, const struct aiMesh *mesh, struct aiMatrix4x4 matrix)
{
    float world[16];
    aiTransposeMatrix4(&matrix); /* into .X order */
    memcpy(world, &matrix, sizeof world);
    seen->has_normals |= mesh->mNormals != NULL;
    seen->has_uvs |= mesh->mTextureCoords[0] != NULL;
    seen->has_colors |= mesh->mColors[0] != NULL;
    for (unsigned face = 0; face < mesh->mNumFaces; face++) {
        const unsigned *indices = mesh->mFaces[face].mIndices;
        /* Polygons become fans, as in the other two loaders. */
        for (unsigned i = 2; i < mesh->mFaces[face].mNumIndices; i++)
            report_triangle(seen, corner_of(mesh, indices[0], world),
                            corner_of(mesh, indices[i - 1], world),
                            corner_of(mesh, indices[i], world));
    }
    add_bones(seen, mesh);
}

static void add_node(report *seen, const struct aiScene *scene, const struct aiNode *node,
                     struct aiMatrix4x4 world)
{
    aiMultiplyMatrix4(&world, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        add_material(seen, scene->mMaterials[mesh->mMaterialIndex]);
        add_mesh(seen, mesh, world);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(seen, scene, node->mChildren[i], world);
}

static void add_vector_keys(report *seen, const struct aiVectorKey *keys, unsigned count)
{
    seen->keys += count;
    for (unsigned i = 0; i < count; i++)
        seen->key_sum += keys[i].mTime + magnitudes(&keys[i].mValue, sizeof keys[i].mValue);
}

static bool has_node(const struct aiNode *node, const char *name)
{
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (has_node(node->mChildren[i], name))
            return true;
    return strcmp(node->mName.data, name) == 0;
}

static void add_animation(report *seen, const struct aiAnimation *animation,
                          const struct aiNode *root)
{
    seen->key_sum += animation->mTicksPerSecond;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *track = animation->mChannels[i];
        seen->frameless_tracks += !has_node(root, track->mNodeName.data);
        add_vector_keys(seen, track->mPositionKeys, track->mNumPositionKeys);
        add_vector_keys(seen, track->mScalingKeys, track->mNumScalingKeys);
        seen->keys += track->mNumRotationKeys;
        for (unsigned j = 0; j < track->mNumRotationKeys; j++) {
            const struct aiQuatKey *key = &track->mRotationKeys[j];
            seen->key_sum += key->mTime + magnitudes(&key->mValue, sizeof key->mValue);
        }
    }
}

static const char *load(const char *file, report *seen)
{
    /* Without this test assimp would accept any of its other formats. */
    char magic[4];
    FILE *stream = fopen(file, "rb");
    if (!stream)
        return "cannot open the file";
    const bool is_x = fread(magic, 1, 4, stream) == 4 && memcmp(magic, "xof ", 4) == 0;
    fclose(stream);
    if (!is_x)
        return "not a .X file";

    /* The flag undoes the importer's Z mirror, winding reversal and V flip. */
    const struct aiScene *scene = aiImportFile(file, aiProcess_ConvertToLeftHanded);
    if (!scene)
        return aiGetErrorString();
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    add_node(seen, scene, scene->mRootNode, identity);
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        add_animation(seen, scene->mAnimations[i], scene->mRootNode);
    aiReleaseImport(scene);
    return NULL;
}

int main(int argc, char **argv)
{
    bool ok = true;
    for (int i = 1; i < argc; i++)
        ok &= report_file(argv[i], "assimp", load);
    return !ok;
}
