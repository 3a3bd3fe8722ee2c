float4 Opaque(float3 color)
{
    return float4(color, 1);
}
