float4 Opaque(float3 color)
{
    return float4(color, 1);
}

#define TECHNIQUE(name, shade) technique name { pass { VertexShader = compile vs_2_0 Transform(); PixelShader = compile ps_2_0 shade(); } }
