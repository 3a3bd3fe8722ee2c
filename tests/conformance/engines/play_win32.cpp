// Loads .X files with d3dx9_43.dll and plays them with its own animation controller.
// play.exe LIST FIRST: LIST has one path a line, in UTF-8. Prints one JSON object for each from
// line FIRST on.
#include "moments.h"

#include <cmath>
#include <cstdio>
#include <d3dx9.h>
#include <fstream>
#include <string>
#include <vector>

static IDirect3DDevice9 *device;

struct Frame : D3DXFRAME {
    D3DXMATRIX rest, world;
};

static std::string quoted(const char *text) // bytes as Latin-1
{
    std::string out = "\"";
    for (char code[8]; text && *text; text++) {
        snprintf(code, sizeof code, "\\u%04x", (unsigned char)*text);
        out += isalnum((unsigned char)*text) ? std::string(1, *text) : code;
    }
    return out + '"';
}

static std::string number(double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.9g", value);
    return std::isfinite(value) ? text : "null";
}

static void append(std::string &list, const std::string &item)
{
    list += (list.empty() ? "" : ",") + item;
}

struct Hierarchy : ID3DXAllocateHierarchy {
    std::string textures;

    HRESULT WINAPI CreateFrame(const char *name, D3DXFRAME **made) override
    {
        *made = new Frame();
        (*made)->Name = name ? _strdup(name) : nullptr;
        D3DXMatrixIdentity(&(*made)->TransformationMatrix);
        return S_OK;
    }
    HRESULT WINAPI CreateMeshContainer(const char *, const D3DXMESHDATA *data,
                                       const D3DXMATERIAL *materials, const D3DXEFFECTINSTANCE *,
                                       DWORD count, const DWORD *, ID3DXSkinInfo *skin,
                                       D3DXMESHCONTAINER **made) override
    {
        *made = new D3DXMESHCONTAINER();
        (*made)->MeshData = *data;
        data->pMesh->AddRef();
        if (((*made)->pSkinInfo = skin))
            skin->AddRef();
        for (DWORD i = 0; i < count; i++)
            if (materials[i].pTextureFilename)
                append(textures, quoted(materials[i].pTextureFilename));
        return S_OK;
    }
    HRESULT WINAPI DestroyFrame(D3DXFRAME *frame) override
    {
        free(frame->Name);
        delete (Frame *)frame;
        return S_OK;
    }
    HRESULT WINAPI DestroyMeshContainer(D3DXMESHCONTAINER *container) override
    {
        container->MeshData.pMesh->Release();
        if (container->pSkinInfo)
            container->pSkinInfo->Release();
        delete container;
        return S_OK;
    }
};

static std::vector<Frame *> placed(D3DXFRAME *first, const D3DXMATRIX *parent = nullptr)
{
    std::vector<Frame *> all;
    for (Frame *frame = (Frame *)first; frame; frame = (Frame *)frame->pFrameSibling) {
        frame->world = parent ? frame->TransformationMatrix * *parent : frame->TransformationMatrix;
        all.push_back(frame);
        for (Frame *below : placed(frame->pFrameFirstChild, &frame->world))
            all.push_back(below);
    }
    return all;
}

// The corners of a mesh's triangles, in the world.
static void add_corners(std::vector<D3DXVECTOR3> &corners, D3DXFRAME *root, Frame *frame,
                        D3DXMESHCONTAINER *container)
{
    ID3DXMesh *mesh = container->MeshData.pMesh;
    ID3DXSkinInfo *skin = container->pSkinInfo;
    const size_t stride = mesh->GetNumBytesPerVertex(), bones = skin ? skin->GetNumBones() : 0;
    void *vertices, *indices;
    mesh->LockVertexBuffer(D3DLOCK_READONLY, &vertices);
    mesh->LockIndexBuffer(D3DLOCK_READONLY, &indices);
    std::vector<char> posed((char *)vertices, (char *)vertices + stride * mesh->GetNumVertices());
    std::vector<D3DXMATRIX> palette(bones);
    for (DWORD i = 0; i < bones; i++) {
        const Frame *bone = (Frame *)D3DXFrameFind(root, skin->GetBoneName(i));
        palette[i] =
            bone ? *skin->GetBoneOffsetMatrix(i) * bone->world : *skin->GetBoneOffsetMatrix(i);
    }
    if (bones)
        skin->UpdateSkinnedMesh(palette.data(), nullptr, vertices, posed.data());
    for (DWORD i = 0; i < 3 * mesh->GetNumFaces(); i++) {
        const DWORD index =
            mesh->GetOptions() & D3DXMESH_32BIT ? ((DWORD *)indices)[i] : ((WORD *)indices)[i];
        corners.push_back(*(D3DXVECTOR3 *)&posed[index * stride]);
        if (!bones)
            D3DXVec3TransformCoord(&corners.back(), &corners.back(), &frame->world);
    }
    mesh->UnlockIndexBuffer();
    mesh->UnlockVertexBuffer();
}

// The box of the model as it is posed, and the centre of its surface.
static std::string measured(D3DXFRAME *root)
{
    std::vector<D3DXVECTOR3> corners;
    for (Frame *frame : placed(root))
        for (D3DXMESHCONTAINER *at = frame->pMeshContainer; at; at = at->pNextMeshContainer)
            if (at->MeshData.Type == D3DXMESHTYPE_MESH)
                add_corners(corners, root, frame, at);
    D3DXVECTOR3 low = corners.empty() ? D3DXVECTOR3(0, 0, 0) : corners[0], high = low;
    double area = 0, sums[3] = {};
    for (size_t i = 0; i < corners.size(); i++) {
        D3DXVec3Minimize(&low, &low, &corners[i]);
        D3DXVec3Maximize(&high, &high, &corners[i]);
    }
    for (size_t i = 0; i < corners.size(); i += 3) {
        const D3DXVECTOR3 a = corners[i + 1] - corners[i], b = corners[i + 2] - corners[i];
        const double weight =
            std::hypot((double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
                       (double)a.x * b.y - (double)a.y * b.x);
        D3DXVECTOR3 middle = corners[i] + (a + b) / 3;
        area += weight;
        for (int axis = 0; axis < 3; axis++)
            sums[axis] += weight * middle[axis];
    }
    std::string box, center;
    for (double sum : sums)
        append(center, number(area > 0 ? sum / area : 0));
    for (float value : {low.x, low.y, low.z, high.x, high.y, high.z})
        append(box, number(value));
    return "{\"box\":[" + box + "],\"center\":[" + center + "]}";
}

static std::string played(D3DXFRAME *root, ID3DXAnimationController *controller)
{
    std::string sets;
    const std::vector<Frame *> frames = placed(root);
    for (Frame *frame : frames)
        frame->rest = frame->TransformationMatrix;
    for (UINT i = controller ? controller->GetNumAnimationSets() : 0;
         i--;) { // listed last to first
        ID3DXAnimationSet *set;
        controller->GetAnimationSet(i, &set);
        std::string poses;
        for (double share : moments) {
            for (Frame *frame : frames)
                frame->TransformationMatrix = frame->rest;
            controller->SetTrackAnimationSet(0, set);
            controller->SetTrackPosition(0, share * set->GetPeriod());
            controller->AdvanceTime(0, nullptr);
            append(poses, measured(root));
        }
        append(sets, "{\"name\":" + quoted(set->GetName()) + ",\"seconds\":" +
                         number(set->GetPeriod()) + ",\"poses\":[" + poses + "]}");
        set->Release();
    }
    return sets;
}

static void report(const std::string &path)
{
    WCHAR wide[4096];
    MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide, 4096);
    ID3DXMesh *flat = nullptr;
    const bool as_mesh =
        SUCCEEDED(D3DXLoadMeshFromXW(wide, D3DXMESH_SYSTEMMEM, device, 0, 0, 0, 0, &flat));
    if (as_mesh)
        flat->Release();
    Hierarchy hierarchy;
    D3DXFRAME *root = nullptr;
    ID3DXAnimationController *controller = nullptr;
    const bool as_tree = SUCCEEDED(D3DXLoadMeshHierarchyFromXW(wide, D3DXMESH_SYSTEMMEM, device,
                                                               &hierarchy, 0, &root, &controller));
    std::string more;
    if (as_tree) {
        more = ",\"textures\":[" + hierarchy.textures + "],\"rest\":" + measured(root);
        more += ",\"animations\":[" + played(root, controller) + "]";
        if (controller)
            controller->Release();
        if (root)
            D3DXFrameDestroy(root, &hierarchy);
    }
    printf("{\"as_mesh\":%s,\"as_tree\":%s%s}\n", as_mesh ? "true" : "false",
           as_tree ? "true" : "false", more.c_str());
    fflush(stdout);
}

static LONG WINAPI on_crash(EXCEPTION_POINTERS *)
{
    puts("{\"as_mesh\":false,\"as_tree\":false,\"crashed\":true}");
    fflush(stdout);
    return TerminateProcess(GetCurrentProcess(), 3);
}

int main(int argc, char **argv)
{
    const bool wines_own = !memcmp((char *)GetModuleHandleA("d3dx9_43.dll") + 64, "Wine", 4);
    D3DPRESENT_PARAMETERS present = {1, 1};
    present.SwapEffect = D3DSWAPEFFECT_DISCARD;
    present.Windowed = TRUE;
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    if (argc != 3 || wines_own || !direct3d ||
        FAILED(direct3d->CreateDevice(
            0, D3DDEVTYPE_NULLREF, CreateWindowA("static", "", 0, 0, 0, 1, 1, 0, 0, 0, 0),
            D3DCREATE_SOFTWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE, &present, &device)))
        return 2;
    SetUnhandledExceptionFilter(on_crash);
    std::ifstream list(argv[1]);
    std::string path;
    for (int line = 0; getline(list, path); line++)
        if (line >= atoi(argv[2]))
            report(path);
    device->Release();
    direct3d->Release();
}
