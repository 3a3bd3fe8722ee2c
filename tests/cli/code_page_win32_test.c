/* Names in the code page of Windows, whichever that is on this machine. */
#include "cli/user.h"

#include "base/charset.h"
#include "base/text.h"

#include <string.h>

TEST(a_texture_named_in_the_code_page_is_found_without_charset)
{
    /* In code page 932, the second byte of the first name is a backslash. */
    static const char *const names[] = {"表.png", "屋根.png", "café.png", "крыша.png"};
    size_t size, tried = 0;
    const char *picture = get_bytes("testdata/terrain/sand.png", &size);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char *spelled = charset_from_utf8("ANSI", names[i]);
        if (!spelled)
            continue;
        put_bytes(names[i], picture, size);
        put_text("a.x", owned(text_format(
                            "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                            "MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;\n"
                            "TextureFilename { \"%s\"; } } } }\n",
                            (char *)owned(spelled))));
        assert_lacks(expect(0, "check a.x", "").err, "cannot find");
        expect(0, "convert a.x -d out --textures copy --strict", "");
        assert_non_null(strstr(files_in("out"), names[i]));
        tried++;
    }
    assert_true(tried > 0);
}

RUN_CASES(CASE(a_texture_named_in_the_code_page_is_found_without_charset))
