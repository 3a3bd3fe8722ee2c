/* The command that `check` advises leaves nothing more to advise. */
#include "cli/user.h"

TEST(both_sides_of_a_sheet_get_their_normals)
{
    put_text("a.x", "xof 0303txt 0032\nMesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,1;; }");
    expect(0, "check a.x", "in one command: xmesh convert a.x --crease 60 -o a_fixed.x");
    expect(0, "convert a.x --crease 60 -o a_fixed.x", "");
    assert_lacks(expect(0, "check a_fixed.x --strict", "").err, "in one command");
}

RUN_CASES(CASE(both_sides_of_a_sheet_get_their_normals))
