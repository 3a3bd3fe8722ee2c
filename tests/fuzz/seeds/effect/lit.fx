#define BONES \
    26
/* Matrices. */
uniform float4x4 Wvp : WorldViewProjection;
shared const float4x3 Palette[BONES] : WORLDMATRIXARRAY;
float3 Sun : Direction < string Object = "DirectionalLight0"; > = {0, -1, 0};
half4 Lamp < string SasBindAddress = "Sas.PointLight[1].Color"; >;
texture2D g_txNormal < string ResourceName = "maps\\bumps.dds"; string ResourceType = "Cube"; >;
struct Corner { float4 position : POSITION; }; // not a parameter
float4 Shade(float2 uv : TEXCOORD0) : COLOR { return Lamp; }
technique Lit { pass { PixelShader = compile ps_2_0 Shade(); } }
