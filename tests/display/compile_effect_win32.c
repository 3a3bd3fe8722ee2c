/* compile-effect SOURCE OUTPUT: what `fxc /T fx_2_0` does, through the D3DX that lies beside it. */
#include <d3dx9.h>
#include <stdio.h>

static int complain(const char *path, ID3DXBuffer *errors)
{
    fprintf(stderr, "%s: %s\n", path,
            errors ? (const char *)errors->lpVtbl->GetBufferPointer(errors) : "failed");
    return 1;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: compile-effect SOURCE OUTPUT\n", stderr);
        return 2;
    }
    ID3DXEffectCompiler *compiler;
    ID3DXBuffer *code, *errors = NULL;
    if (FAILED(D3DXCreateEffectCompilerFromFileA(argv[1], NULL, NULL, 0, &compiler, &errors)) ||
        FAILED(compiler->lpVtbl->CompileEffect(compiler, 0, &code, &errors)))
        return complain(argv[1], errors);
    FILE *out = fopen(argv[2], "wb");
    if (!out)
        return complain(argv[2], NULL);
    const size_t written =
        fwrite(code->lpVtbl->GetBufferPointer(code), code->lpVtbl->GetBufferSize(code), 1, out);
    return fclose(out) == 0 && written == 1 ? 0 : complain(argv[2], NULL);
}
