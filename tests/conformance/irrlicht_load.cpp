// Loads .X files with Irrlicht's null driver and prints one line of JSON for each.
#include "report.h"

#include <irrlicht/irrlicht.h>

#include <cstdlib>
#include <new>
#include <set>
#include <string>

using namespace irr;

// Irrlicht leaves absent normals and UVs uninitialised; zeroed memory makes that detectable.
void *operator new(size_t size)
{
    if (void *memory = calloc(1, size))
        return memory;
    throw std::bad_alloc();
}
void operator delete(void *memory) noexcept
{
    free(memory);
}
void operator delete(void *memory, size_t) noexcept
{
    free(memory);
}

// Keeps Irrlicht's log off stdout and remembers its first complaint.
struct Log : IEventReceiver {
    std::string first;
    bool OnEvent(const SEvent &event) override
    {
        if (event.EventType == EET_LOG_TEXT_EVENT && event.LogEvent.Level >= ELL_WARNING &&
            first.empty())
            first = event.LogEvent.Text;
        return true;
    }
};

// Irrlicht forgets the name of a texture it cannot open. This archive claims to hold
// every file and serves a one-pixel image under the name that was last looked up.
struct EveryTexture : io::IFileArchive, io::IFileList {
    io::IFileSystem *files = nullptr;
    mutable io::path name;

    s32 findFile(const io::path &wanted, bool) const override
    {
        name = wanted;
        return 0;
    }
    io::IReadFile *createAndOpenFile(const io::path &) override
    {
        static char pixel[] = "P6 1 1 255\nRGB";
        return files->createMemoryReadFile(pixel, sizeof pixel - 1, name);
    }

    // The rest of both interfaces is unused.
    io::IReadFile *createAndOpenFile(u32) override
    {
        return nullptr;
    }
    const io::IFileList *getFileList() const override
    {
        return this;
    }
    const io::path &getFileName(u32) const override
    {
        return name;
    }
    const io::path &getFullFileName(u32) const override
    {
        return name;
    }
    const io::path &getPath() const override
    {
        return name;
    }
    u32 getFileCount() const override
    {
        return 0;
    }
    u32 getFileSize(u32) const override
    {
        return 0;
    }
    u32 getFileOffset(u32) const override
    {
        return 0;
    }
    u32 getID(u32) const override
    {
        return 0;
    }
    bool isDirectory(u32) const override
    {
        return false;
    }
    u32 addItem(const io::path &, u32, u32, bool, u32) override
    {
        return 0;
    }
    void sort() override
    {
    }
};

static void add_material(report *seen, const video::SMaterial &m)
{
    video::SColorf diffuse(m.DiffuseColor), specular(m.SpecularColor), emissive(m.EmissiveColor);
    video::ITexture *texture = m.getTexture(0);
    report_material(seen, (float *)&diffuse, (float *)&specular, (float *)&emissive, m.Shininess,
                    texture ? texture->getName().getPath().c_str() : "");
}

static const char *add_buffer(report *seen, scene::SSkinMeshBuffer *buffer,
                              const std::set<u32> &default_colors)
{
    if (buffer->getIndexCount())
        add_material(seen, buffer->Material);
    corner c[3];
    for (u32 i = 0; i < buffer->getIndexCount(); i++) {
        if (buffer->Indices[i] >= buffer->getVertexCount())
            return "vertex index out of range";
        const video::S3DVertex &v = *buffer->getVertex(buffer->Indices[i]);
        const corner local = {{v.Pos.X, v.Pos.Y, v.Pos.Z},
                              {v.Normal.X, v.Normal.Y, v.Normal.Z},
                              v.TCoords.X,
                              v.TCoords.Y};
        // Irrlicht's vertices always have every attribute: look for non-default values.
        seen->has_normals |= v.Normal.getLengthSQ() > 0;
        seen->has_uvs |= local.u != 0 || local.v != 0;
        seen->has_colors |= !default_colors.count(v.Color.color);
        c[i % 3] = corner_transformed(local, buffer->Transformation.pointer());
        if (i % 3 == 2)
            report_triangle(seen, c[0], c[1], c[2]);
    }
    return nullptr;
}

static const char *add_file(report *seen, IrrlichtDevice *device, const char *file, const Log &log)
{
    io::IFileSystem *files = device->getFileSystem();
    io::IReadFile *disk = files->createAndOpenFile(file);
    if (!disk)
        return "cannot open the file";
    // Irrlicht picks its loader by extension, so present the file under a fixed name.
    io::IReadFile *renamed = files->createLimitReadFile("model.x", disk, 0, disk->getSize());
    EveryTexture *textures = new EveryTexture;
    textures->files = files;
    files->addFileArchive(textures); // takes ownership

    auto *mesh = static_cast<scene::ISkinnedMesh *>(device->getSceneManager()->getMesh(renamed));
    renamed->drop();
    disk->drop();
    if (!mesh)
        return log.first.c_str();

    // Vertices without a colour get the diffuse colour of one of the materials.
    std::set<u32> default_colors;
    for (u32 i = 0; i < mesh->getMeshBufferCount(); i++)
        default_colors.insert(mesh->getMeshBuffer(i)->getMaterial().DiffuseColor.color);
    for (u32 i = 0; i < mesh->getMeshBufferCount(); i++)
        if (const char *error = add_buffer(seen, mesh->getMeshBuffers()[i], default_colors))
            return error;
    return nullptr;
}

static const char *load(const char *file, report *seen)
{
    static Log log;
    log.first.clear();
    SIrrlichtCreationParameters parameters;
    parameters.DriverType = video::EDT_NULL;
    parameters.EventReceiver = &log;
    IrrlichtDevice *device = createDeviceEx(parameters);
    if (!device)
        return "cannot create the null device";
    const char *error = add_file(seen, device, file, log);
    device->drop();
    return error;
}

int main(int argc, char **argv)
{
    bool ok = true;
    for (int i = 1; i < argc; i++)
        ok &= report_file(argv[i], "irrlicht", load);
    return !ok;
}
