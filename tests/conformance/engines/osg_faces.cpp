// Loads a .X file with OpenSceneGraph, and prints the centre and the diffuse colour of each
// triangle on a line, in the file's axes.
#include <osg/Geometry>
#include <osg/Material>
#include <osg/TriangleFunctor>
#include <osgDB/ReadFile>

#include <cstdio>

struct Printer {
    osg::Vec4 color;

    // The plugin exchanges Y and Z.
    void operator()(const osg::Vec3d &a, const osg::Vec3d &b, const osg::Vec3d &c)
    {
        const osg::Vec3d center = (a + b + c) / 3;
        printf("%.9g %.9g %.9g %g %g %g\n", center.x(), center.z(), center.y(), color.r(),
               color.g(), color.b());
    }
};

struct Visitor : osg::NodeVisitor {
    Visitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN)
    {
    }

    void apply(osg::Geometry &geometry) override
    {
        osg::TriangleFunctor<Printer> printer;
        const osg::StateAttribute *material =
            geometry.getOrCreateStateSet()->getAttribute(osg::StateAttribute::MATERIAL);
        if (material)
            printer.color =
                static_cast<const osg::Material *>(material)->getDiffuse(osg::Material::FRONT);
        geometry.accept(printer);
    }
};

int main(int argc, char **argv)
{
    osg::ref_ptr<osg::Node> model = argc == 2 ? osgDB::readRefNodeFile(argv[1]) : nullptr;
    if (!model)
        return 1;
    Visitor visitor;
    model->accept(visitor);
}
