// Paints a square in colours that show what the viewer bound.
#include "probe.fxh"

float4x4 Body < string SasBindAddress = "Sas.Skeleton.MeshToJointToWorld[0]"; >;
float4x4 Eye < string SasBindAddress = "Sas.Camera.WorldToView"; >;
float4x4 g_mProj;
float Seconds : Time;

struct Lamp { float3 Color; float3 Direction; };
Lamp Lamps[2] < string SasBindAddress = "Sas.DirectionalLight[*]"; >;

float3 Tint = {1, 0, 0};
int Steps = 4;
bool Dark = false;

// Nothing but the shader tells that this is a cube map.
texture Around;
sampler AroundSampler = sampler_state { Texture = <Around>; };
texture Paper < string ResourceName = "letter.pgm"; >;
sampler PaperSampler = sampler_state { Texture = <Paper>; MinFilter = Linear; MagFilter = Linear; };

void Transform(inout float4 position : POSITION, inout float2 uv : TEXCOORD0)
{
    position = mul(mul(mul(position, Body), Eye), g_mProj);
}

// Four stripes, from left to right.
float4 Stripes(float2 uv : TEXCOORD0) : COLOR
{
    float3 sky = texCUBE(AroundSampler, float3(0, 0.5 - uv.y, 0.1)).rgb;
    if (uv.x < 0.25)
        return Opaque(Dark ? 0 : Tint * Steps / 4);
    if (uv.x < 0.5)
        return Opaque(float3(Seconds, 1, 0));
    return Opaque(uv.x < 0.75 ? Lamps[1].Color : sky);
}

technique Shaders
{
    pass
    {
        VertexShader = compile vs_2_0 Transform();
        PixelShader = compile ps_2_0 Stripes();
    }
}

technique FixedFunction
{
    pass
    {
        Lighting = false;
        Sampler[0] = <PaperSampler>;
        ColorOp[0] = SelectArg1;
        ColorArg1[0] = Texture;
    }
}
