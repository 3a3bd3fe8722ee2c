// A terrain of up to four texture layers, blended by the weights in TEXCOORD1, in shader model 2.
// Written by xmesh, and yours to use and change: xmesh never replaces this file.

// The game sets these.
float4x4 WorldInverseTranspose : WorldInverseTranspose;
float4x4 WorldViewProjection : WorldViewProjection;

// A direction is the way that the light travels, in world space.
float3 LightDirection : Direction < string Object = "DirectionalLight0"; > = {0.5, -0.7, 0.5};
float3 LightColor : Color < string Object = "DirectionalLight0"; > = {0.8, 0.8, 0.8};
float3 FillDirection : Direction < string Object = "DirectionalLight1"; > = {-0.6, 0, 0.8};
float3 FillColor : Color < string Object = "DirectionalLight1"; > = {0, 0, 0};
float3 AmbientLight : Ambient = {0.25, 0.25, 0.25};

// The material's EffectInstance sets these. A layer that is not there has no weight.
float4 Diffuse : Diffuse = {1, 1, 1, 1};
float4 LayerRepeats < float UIMin = 1; float UIMax = 128; > = {8, 8, 8, 8};

texture Layer0;
texture Layer1;
texture Layer2;
texture Layer3;

#define SMOOTH MinFilter = Linear; MagFilter = Linear; MipFilter = Linear; AddressU = Wrap; AddressV = Wrap;
sampler2D Sampler0 = sampler_state { Texture = <Layer0>; SMOOTH };
sampler2D Sampler1 = sampler_state { Texture = <Layer1>; SMOOTH };
sampler2D Sampler2 = sampler_state { Texture = <Layer2>; SMOOTH };
sampler2D Sampler3 = sampler_state { Texture = <Layer3>; SMOOTH };

struct Vertex
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float4 weights : TEXCOORD1; // they sum to 1
};

struct Ground
{
    float3 light : COLOR0;
    float2 uv : TEXCOORD0;
    float4 weights : TEXCOORD1;
};

float Facing(float3 normal, float3 direction)
{
    return saturate(dot(normal, -normalize(direction)));
}

Ground Transform(Vertex vertex, out float4 position : POSITION)
{
    position = mul(vertex.position, WorldViewProjection);
    float3 normal = normalize(mul(vertex.normal, (float3x3)WorldInverseTranspose));

    Ground ground;
    ground.light = Diffuse.rgb * (AmbientLight + Facing(normal, LightDirection) * LightColor +
                                  Facing(normal, FillDirection) * FillColor);
    ground.uv = vertex.uv;
    ground.weights = vertex.weights;
    return ground;
}

float4 Shade(Ground ground) : COLOR
{
    float3 paint = ground.weights.x * tex2D(Sampler0, ground.uv * LayerRepeats.x).rgb +
                   ground.weights.y * tex2D(Sampler1, ground.uv * LayerRepeats.y).rgb +
                   ground.weights.z * tex2D(Sampler2, ground.uv * LayerRepeats.z).rgb +
                   ground.weights.w * tex2D(Sampler3, ground.uv * LayerRepeats.w).rgb;
    return float4(paint * ground.light, 1);
}

technique Terrain
{
    pass
    {
        VertexShader = compile vs_2_0 Transform();
        PixelShader = compile ps_2_0 Shade();
    }
}
