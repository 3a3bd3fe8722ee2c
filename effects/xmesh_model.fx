// A model with diffuse, normal, specular and emissive maps, in shader model 2.
// Written by xmesh, and yours to use and change: xmesh never replaces this file.

// The game sets these.
float4x4 World : World;
float4x4 WorldInverseTranspose : WorldInverseTranspose;
float4x4 WorldViewProjection : WorldViewProjection;
float3 CameraPosition : CameraPosition;

// A direction is the way that the light travels, in world space.
float3 LightDirection : Direction < string Object = "DirectionalLight0"; > = {0.5, -0.7, 0.5};
float3 LightColor : Color < string Object = "DirectionalLight0"; > = {0.8, 0.8, 0.8};
float3 FillDirection : Direction < string Object = "DirectionalLight1"; > = {-0.6, 0, 0.8};
float3 FillColor : Color < string Object = "DirectionalLight1"; > = {0, 0, 0};
float3 AmbientLight : Ambient = {0.25, 0.25, 0.25};

// Each material's EffectInstance sets these.
float4 Diffuse : Diffuse = {1, 1, 1, 1};
float4 Specular : Specular = {0, 0, 0, 1};
float4 Emissive : Emissive = {0, 0, 0, 1};
float Power : SpecularPower < float UIMin = 0; float UIMax = 128; > = 0; // below 1, no highlight
float AlphaCutoff < float UIMin = 0; float UIMax = 1; > = 0;

texture DiffuseMap : DiffuseMap;
texture NormalMap : NormalMap; // in tangent space, with green up
texture SpecularMap : SpecularMap;
texture EmissiveMap : EmissiveMap;

// A shader cannot tell what it was given, so each of these is 1 or 0.
float HasDiffuseMap < string UIWidget = "none"; > = 0;
float HasNormalMap < string UIWidget = "none"; > = 0;
float HasSpecularMap < string UIWidget = "none"; > = 0;
float HasEmissiveMap < string UIWidget = "none"; > = 0;
float HasVertexColors < string UIWidget = "none"; > = 0;

#define SMOOTH MinFilter = Linear; MagFilter = Linear; MipFilter = Linear; AddressU = Wrap; AddressV = Wrap;
sampler2D DiffuseSampler = sampler_state { Texture = <DiffuseMap>; SMOOTH };
sampler2D NormalSampler = sampler_state { Texture = <NormalMap>; SMOOTH };
sampler2D SpecularSampler = sampler_state { Texture = <SpecularMap>; SMOOTH };
sampler2D EmissiveSampler = sampler_state { Texture = <EmissiveMap>; SMOOTH };

struct Vertex
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float3 tangent : TANGENT;   // along U
    float3 binormal : BINORMAL; // along V, which runs down the picture
    float4 color : COLOR0;
};

struct Surface
{
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 right : TEXCOORD2;
    float3 up : TEXCOORD3;
    float3 toCamera : TEXCOORD4;
};

// Unlike normalize(), this takes the zero tangents of a mesh that has none.
float3 Unit(float3 v)
{
    return v * rsqrt(max(dot(v, v), 1e-20));
}

Surface Transform(Vertex vertex, out float4 position : POSITION)
{
    position = mul(vertex.position, WorldViewProjection);

    Surface surface;
    surface.color = lerp(Diffuse, vertex.color, HasVertexColors);
    surface.uv = vertex.uv;
    surface.normal = Unit(mul(vertex.normal, (float3x3)WorldInverseTranspose));
    surface.right = Unit(mul(vertex.tangent, (float3x3)World));
    surface.up = -Unit(mul(vertex.binormal, (float3x3)World));
    surface.toCamera = CameraPosition - mul(vertex.position, World).xyz;
    return surface;
}

// Blinn-Phong: x is the share of diffuse light, and y that of the highlight.
float2 Shine(float3 normal, float3 toCamera, float3 direction)
{
    float3 toLight = -normalize(direction);
    float facing = saturate(dot(normal, toLight));
    float highlight = pow(saturate(dot(normal, normalize(toLight + toCamera))), max(Power, 1));
    return float2(facing, facing > 0 ? highlight : 0);
}

float4 Shade(Surface surface) : COLOR
{
    float4 paint = lerp(1, tex2D(DiffuseSampler, surface.uv), HasDiffuseMap);
    float3 gloss = lerp(1, tex2D(SpecularSampler, surface.uv).rgb, HasSpecularMap);
    float3 glow = lerp(paint.rgb, tex2D(EmissiveSampler, surface.uv).rgb, HasEmissiveMap);
    float3 bump = lerp(float3(0, 0, 1), 2 * tex2D(NormalSampler, surface.uv).xyz - 1, HasNormalMap);
    float alpha = paint.a * surface.color.a;
    clip(alpha - AlphaCutoff);

    float3 normal = normalize(bump.x * surface.right + bump.y * surface.up + bump.z * surface.normal);
    float3 toCamera = normalize(surface.toCamera);
    float2 key = Shine(normal, toCamera, LightDirection);
    float2 fill = Shine(normal, toCamera, FillDirection);

    float3 diffuse = saturate(surface.color.rgb * (AmbientLight + key.x * LightColor + fill.x * FillColor));
    float3 specular = (Specular.rgb * (Power >= 1)) * (key.y * LightColor + fill.y * FillColor);
    return float4(paint.rgb * diffuse + gloss * specular + glow * Emissive.rgb, alpha);
}

// Blending and culling are left to the game.
technique Model
{
    pass
    {
        VertexShader = compile vs_2_0 Transform();
        PixelShader = compile ps_2_0 Shade();
    }
}
