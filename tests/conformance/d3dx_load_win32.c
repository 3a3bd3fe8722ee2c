/* Loads .X files with D3DXLoadMeshFromX and prints one line of JSON for each. */
#include "report.h"

#define COBJMACROS
#include <d3dx9.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

enum { PATH_SIZE = 8192 };

static IDirect3DDevice9 *device;

static IDirect3DDevice9 *create_device(IDirect3D9 *d3d)
{
    D3DPRESENT_PARAMETERS present = {.BackBufferWidth = 1,
                                     .BackBufferHeight = 1,
                                     .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                     .Windowed = TRUE};
    HWND hidden = CreateWindowA("static", "", 0, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    IDirect3DDevice9 *result = NULL;
    IDirect3D9_CreateDevice(d3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_NULLREF, hidden,
                            D3DCREATE_SOFTWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE, &present,
                            &result);
    return result;
}

/* Byte offset of an attribute within a vertex, or -1. */
static int offset_of(const D3DVERTEXELEMENT9 *element, D3DDECLUSAGE usage)
{
    for (; element->Stream != 0xFF; element++)
        if (element->Usage == usage && element->UsageIndex == 0)
            return element->Offset;
    return -1;
}

static corner corner_of(const char *vertex, int normal_offset, int uv_offset)
{
    float position[3], normal[3] = {0}, uv[2] = {0};
    memcpy(position, vertex, sizeof position);
    if (normal_offset >= 0)
        memcpy(normal, vertex + normal_offset, sizeof normal);
    if (uv_offset >= 0)
        memcpy(uv, vertex + uv_offset, sizeof uv);
    return (corner){
        {position[0], position[1], position[2]}, {normal[0], normal[1], normal[2]}, uv[0], uv[1]};
}

static void use_material(report *seen, const D3DXMESHCONTAINER *container, DWORD slot)
{
    const D3DXMATERIAL material =
        slot < container->NumMaterials ? container->pMaterials[slot] : (D3DXMATERIAL){0};
    const D3DMATERIAL9 *colors = &material.MatD3D;
    report_material(seen, (const float *)&colors->Diffuse, (const float *)&colors->Specular,
                    (const float *)&colors->Emissive, colors->Power, material.pTextureFilename);
}

static const char *add_mesh(report *seen, const D3DXMESHCONTAINER *container, const float *world)
{
    ID3DXMesh *mesh = container->MeshData.pMesh;
    const ID3DXMeshVtbl *call = mesh->lpVtbl;
    D3DVERTEXELEMENT9 layout[MAX_FVF_DECL_SIZE];
    void *vertices, *indices;
    DWORD *slots;
    if (FAILED(call->GetDeclaration(mesh, layout)) ||
        FAILED(call->LockVertexBuffer(mesh, D3DLOCK_READONLY, &vertices)) ||
        FAILED(call->LockIndexBuffer(mesh, D3DLOCK_READONLY, &indices)) ||
        FAILED(call->LockAttributeBuffer(mesh, D3DLOCK_READONLY, &slots)))
        return "cannot read the loaded mesh";

    const int normal = offset_of(layout, D3DDECLUSAGE_NORMAL);
    const int uv = offset_of(layout, D3DDECLUSAGE_TEXCOORD);
    const size_t stride = call->GetNumBytesPerVertex(mesh);
    const bool wide = call->GetOptions(mesh) & D3DXMESH_32BIT;
    seen->has_normals |= normal >= 0;
    seen->has_uvs |= uv >= 0;
    seen->has_colors |= offset_of(layout, D3DDECLUSAGE_COLOR) >= 0;

    const char *error = NULL;
    for (size_t face = 0; face < call->GetNumFaces(mesh) && !error; face++) {
        corner corners[3] = {0};
        for (size_t i = 0; i < 3; i++) {
            const size_t at = 3 * face + i;
            const DWORD index = wide ? ((DWORD *)indices)[at] : ((WORD *)indices)[at];
            if (index < call->GetNumVertices(mesh))
                corners[i] = corner_transformed(
                    corner_of((char *)vertices + index * stride, normal, uv), world);
            else
                error = "vertex index out of range";
        }
        if (face == 0 || slots[face] != slots[face - 1])
            use_material(seen, container, slots[face]);
        report_triangle(seen, corners[0], corners[1], corners[2]);
    }
    call->UnlockAttributeBuffer(mesh);
    call->UnlockIndexBuffer(mesh);
    call->UnlockVertexBuffer(mesh);
    return error;
}

/* The callbacks D3DXLoadMeshHierarchyFromX needs: keep each mesh and its materials. */
static HRESULT WINAPI create_frame(ID3DXAllocateHierarchy *self, const char *name, D3DXFRAME **out)
{
    (void)self, (void)name;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return E_OUTOFMEMORY;
    D3DXMatrixIdentity(&(*out)->TransformationMatrix);
    return S_OK;
}

static HRESULT WINAPI create_mesh(ID3DXAllocateHierarchy *self, const char *name,
                                  const D3DXMESHDATA *data, const D3DXMATERIAL *materials,
                                  const D3DXEFFECTINSTANCE *effects, DWORD count,
                                  const DWORD *adjacency, ID3DXSkinInfo *skin,
                                  D3DXMESHCONTAINER **out)
{
    (void)self, (void)name, (void)effects, (void)adjacency, (void)skin;
    D3DXMESHCONTAINER *container = *out = calloc(1, sizeof *container + count * sizeof *materials);
    if (!container)
        return E_OUTOFMEMORY;
    container->MeshData = *data;
    IUnknown_AddRef(data->pMesh);
    container->NumMaterials = count;
    container->pMaterials = (D3DXMATERIAL *)(container + 1);
    for (DWORD i = 0; i < count; i++) {
        container->pMaterials[i] = materials[i];
        container->pMaterials[i].pTextureFilename = _strdup(materials[i].pTextureFilename);
    }
    return S_OK;
}

static HRESULT WINAPI destroy_frame(ID3DXAllocateHierarchy *self, D3DXFRAME *frame)
{
    (void)self;
    free(frame);
    return S_OK;
}

static HRESULT WINAPI destroy_mesh(ID3DXAllocateHierarchy *self, D3DXMESHCONTAINER *container)
{
    (void)self;
    for (DWORD i = 0; i < container->NumMaterials; i++)
        free(container->pMaterials[i].pTextureFilename);
    IUnknown_Release(container->MeshData.pMesh);
    free(container);
    return S_OK;
}

static const char *add_frames(report *seen, const D3DXFRAME *frame, const D3DXMATRIX *parent)
{
    const char *error = NULL;
    for (; frame && !error; frame = frame->pFrameSibling) {
        D3DXMATRIX world;
        D3DXMatrixMultiply(&world, &frame->TransformationMatrix, parent);
        for (D3DXMESHCONTAINER *container = frame->pMeshContainer; container && !error;
             container = container->pNextMeshContainer)
            error = add_mesh(seen, container, (const float *)&world);
        if (!error)
            error = add_frames(seen, frame->pFrameFirstChild, &world);
    }
    return error;
}

static const char *failure(const char *function, HRESULT result)
{
    static char message[80];
    snprintf(message, sizeof message, "%s returned 0x%08lX", function, (unsigned long)result);
    return message;
}

static const char *load(const char *file, report *seen)
{
    const DWORD options = D3DXMESH_SYSTEMMEM | D3DXMESH_32BIT;
    WCHAR path[PATH_SIZE] = {0};
    if (!device)
        return "no Direct3D 9 device (is the display usable?)";
    MultiByteToWideChar(CP_UTF8, 0, file, -1, path, PATH_SIZE - 1);

    ID3DXMesh *merged;
    HRESULT result = D3DXLoadMeshFromXW(path, options, device, NULL, NULL, NULL, NULL, &merged);
    if (FAILED(result))
        return failure("D3DXLoadMeshFromX", result);
    IUnknown_Release(merged);

    /* Wine 8.0 corrupts the indices when it merges several meshes, so measure them unmerged. */
    ID3DXAllocateHierarchyVtbl callbacks = {create_frame, create_mesh, destroy_frame, destroy_mesh};
    ID3DXAllocateHierarchy allocator = {&callbacks};
    D3DXFRAME *root = NULL;
    result = D3DXLoadMeshHierarchyFromXW(path, options, device, &allocator, NULL, &root, NULL);
    if (FAILED(result))
        return failure("D3DXLoadMeshHierarchyFromX", result);
    D3DXMATRIX identity;
    const char *error = add_frames(seen, root, D3DXMatrixIdentity(&identity));
    D3DXFrameDestroy(root, &allocator);
    return error;
}

int wmain(int argc, WCHAR **argv);

int wmain(int argc, WCHAR **argv)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    IDirect3D9 *d3d = Direct3DCreate9(D3D_SDK_VERSION);
    device = d3d ? create_device(d3d) : NULL;

    bool ok = true;
    for (int i = 1; i < argc; i++) {
        char file[PATH_SIZE] = {0};
        WideCharToMultiByte(CP_UTF8, 0, argv[i], -1, file, PATH_SIZE - 1, NULL, NULL);
        ok &= report_file(file, "d3dx", load);
    }
    if (device)
        IDirect3DDevice9_Release(device);
    if (d3d)
        IDirect3D9_Release(d3d);
    return !ok;
}
