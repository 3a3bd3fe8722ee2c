/* Every field of release 1.0.0 keeps its type and its place. A place is stated from the field
 * before, so it holds on any platform, and a struct may grow at its end. */
#include <xmesh.h>

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): the arguments are types. */
#define MEMBER(owner, name) (((owner *)0)->name)
#define END_OF(owner, name) (offsetof(owner, name) + sizeof MEMBER(owner, name))
#define ALIGNED(offset, type) (((offset) + _Alignof(type) - 1) / _Alignof(type) * _Alignof(type))
#define FIELD(owner, type, name, offset)                                                                                              \
    _Static_assert(_Generic(&MEMBER(owner, name), __typeof__(type) * : true, default : false), #owner "." #name " has another type"); \
    _Static_assert(offsetof(owner, name) == (offset), #owner "." #name " has moved")
#define FIRST(owner, type, name) FIELD(owner, type, name, 0)
#define AFTER(owner, before, type, name)                                                           \
    FIELD(owner, type, name, ALIGNED(END_OF(owner, before), type))
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

FIRST(xm_location, size_t, line);
AFTER(xm_location, line, size_t, column);
AFTER(xm_location, column, size_t, offset);

FIRST(xm_message, xm_severity, severity);
AFTER(xm_message, severity, const char *, file);
AFTER(xm_message, file, xm_location, location);
AFTER(xm_message, location, const char *, text);
AFTER(xm_message, text, const char *, excerpt);
AFTER(xm_message, excerpt, size_t, excerpt_column);

FIRST(xm_report, void (*)(const xm_message *, void *), on_message);
AFTER(xm_report, on_message, void (*)(const char *, double, void *), on_progress);
AFTER(xm_report, on_progress, bool (*)(void *), should_stop);
AFTER(xm_report, should_stop, void *, user);
AFTER(xm_report, user, size_t, errors);
AFTER(xm_report, errors, size_t, warnings);
AFTER(xm_report, warnings, size_t, losses);

FIRST(xm_vec2, float, u);
AFTER(xm_vec2, u, float, v);

FIRST(xm_vec3, float, x);
AFTER(xm_vec3, x, float, y);
AFTER(xm_vec3, y, float, z);

FIRST(xm_color, float, r);
AFTER(xm_color, r, float, g);
AFTER(xm_color, g, float, b);
AFTER(xm_color, b, float, a);

FIRST(xm_matrix, float[16], m);

FIRST(xm_member, char *, type);
AFTER(xm_member, type, char *, name);
AFTER(xm_member, name, char **, dimensions);
AFTER(xm_member, dimensions, size_t, dimension_count);

FIRST(xm_restriction, char *, name);
AFTER(xm_restriction, name, char[XM_GUID_SIZE], guid);

FIRST(xm_template, char *, name);
AFTER(xm_template, name, char[XM_GUID_SIZE], guid);
AFTER(xm_template, guid, xm_member *, members);
AFTER(xm_template, members, size_t, member_count);
AFTER(xm_template, member_count, bool, open);
AFTER(xm_template, open, xm_restriction *, restrictions);
AFTER(xm_template, restrictions, size_t, restriction_count);

FIRST(xm_value, xm_value_kind, kind);
AFTER(xm_value, kind, char *, string);
FIELD(xm_value, uint32_t, integer, offsetof(xm_value, string));
FIELD(xm_value, float, real, offsetof(xm_value, string));

FIRST(xm_objects, struct xm_object *, items);
AFTER(xm_objects, items, size_t, count);

FIRST(xm_object, char *, type);
AFTER(xm_object, type, char *, name);
AFTER(xm_object, name, xm_value *, values);
AFTER(xm_object, values, size_t, value_count);
AFTER(xm_object, value_count, xm_objects, children);
AFTER(xm_object, children, xm_location, location);

FIRST(xm_layer, char *, texture);
AFTER(xm_layer, texture, char *, texture_path);

FIRST(xm_material, char *, name);
AFTER(xm_material, name, xm_color, diffuse);
AFTER(xm_material, diffuse, float, power);
AFTER(xm_material, power, xm_color, specular);
AFTER(xm_material, specular, xm_color, emissive);
AFTER(xm_material, emissive, char *, texture);
AFTER(xm_material, texture, char *, texture_path);
AFTER(xm_material, texture_path, xm_layer[XM_MAX_LAYERS], layers);
AFTER(xm_material, layers, size_t, layer_count);
AFTER(xm_material, layer_count, float, layer_repeat);
AFTER(xm_material, layer_repeat, bool, placeholder);
AFTER(xm_material, placeholder, xm_objects, objects);
AFTER(xm_material, objects, xm_location, location);

FIRST(xm_stream, xm_stream_type, type);
AFTER(xm_stream, type, xm_usage, usage);
AFTER(xm_stream, usage, uint32_t, usage_index);
AFTER(xm_stream, usage_index, uint32_t, method);
AFTER(xm_stream, method, bool, fvf);
AFTER(xm_stream, fvf, uint32_t *, words);

FIRST(xm_bone, char *, name);
AFTER(xm_bone, name, uint32_t, frame);
AFTER(xm_bone, frame, xm_matrix, offset);
AFTER(xm_bone, offset, uint32_t *, vertices);
AFTER(xm_bone, vertices, float *, weights);
AFTER(xm_bone, weights, size_t, weight_count);
AFTER(xm_bone, weight_count, xm_location, location);

FIRST(xm_normal_recipe, bool, generated);
AFTER(xm_normal_recipe, generated, bool, reversed);
AFTER(xm_normal_recipe, reversed, float, crease);

FIRST(xm_mesh, char *, name);
AFTER(xm_mesh, name, uint32_t, frame);
AFTER(xm_mesh, frame, bool, instance);
AFTER(xm_mesh, instance, size_t, vertex_count);
AFTER(xm_mesh, vertex_count, xm_vec3 *, positions);
AFTER(xm_mesh, positions, xm_vec3 *, normals);
AFTER(xm_mesh, normals, xm_vec2 *, uvs);
AFTER(xm_mesh, uvs, xm_color *, colors);
AFTER(xm_mesh, colors, xm_stream *, streams);
AFTER(xm_mesh, streams, size_t, stream_count);
AFTER(xm_mesh, stream_count, uint32_t *, originals);
AFTER(xm_mesh, originals, size_t, triangle_count);
AFTER(xm_mesh, triangle_count, uint32_t *, indices);
AFTER(xm_mesh, indices, uint32_t *, subsets);
AFTER(xm_mesh, subsets, uint32_t *, smoothing_groups);
AFTER(xm_mesh, smoothing_groups, xm_normal_recipe, normal_recipe);
AFTER(xm_mesh, normal_recipe, uint32_t *, materials);
AFTER(xm_mesh, materials, size_t, material_count);
AFTER(xm_mesh, material_count, xm_bone *, bones);
AFTER(xm_mesh, bones, size_t, bone_count);
AFTER(xm_mesh, bone_count, xm_objects, objects);
AFTER(xm_mesh, objects, xm_location, location);

FIRST(xm_frame, char *, name);
AFTER(xm_frame, name, uint32_t, parent);
AFTER(xm_frame, parent, xm_matrix, matrix);
AFTER(xm_frame, matrix, xm_objects, objects);
AFTER(xm_frame, objects, xm_location, location);

FIRST(xm_channel, char *, name);
AFTER(xm_channel, name, xm_key_type, type);
AFTER(xm_channel, type, uint32_t *, times);
AFTER(xm_channel, times, float *, values);
AFTER(xm_channel, values, size_t, key_count);

FIRST(xm_track, char *, name);
AFTER(xm_track, name, char *, frame_name);
AFTER(xm_track, frame_name, uint32_t, frame);
AFTER(xm_track, frame, xm_channel *, channels);
AFTER(xm_track, channels, size_t, channel_count);
AFTER(xm_track, channel_count, xm_objects, objects);
AFTER(xm_track, objects, xm_location, location);

FIRST(xm_animation, char *, name);
AFTER(xm_animation, name, uint32_t, ticks_per_second);
AFTER(xm_animation, ticks_per_second, xm_track *, tracks);
AFTER(xm_animation, tracks, size_t, track_count);
AFTER(xm_animation, track_count, xm_objects, objects);
AFTER(xm_animation, objects, xm_location, location);

FIRST(xm_dependency, char *, path);
AFTER(xm_dependency, path, bool, found);

FIRST(xm_scene, char *, path);
AFTER(xm_scene, path, xm_format, format);
AFTER(xm_scene, format, xm_frame *, frames);
AFTER(xm_scene, frames, size_t, frame_count);
AFTER(xm_scene, frame_count, xm_mesh *, meshes);
AFTER(xm_scene, meshes, size_t, mesh_count);
AFTER(xm_scene, mesh_count, xm_material *, materials);
AFTER(xm_scene, materials, size_t, material_count);
AFTER(xm_scene, material_count, xm_animation *, animations);
AFTER(xm_scene, animations, size_t, animation_count);
AFTER(xm_scene, animation_count, uint32_t, ticks_per_second);
AFTER(xm_scene, ticks_per_second, xm_template *, templates);
AFTER(xm_scene, templates, size_t, template_count);
AFTER(xm_scene, template_count, xm_objects, objects);
AFTER(xm_scene, objects, xm_dependency *, libraries);
AFTER(xm_scene, libraries, size_t, library_count);

FIRST(xm_load_options, bool, as_is);
AFTER(xm_load_options, as_is, bool, opaque);
AFTER(xm_load_options, opaque, bool, fix_concave);
AFTER(xm_load_options, fix_concave, bool, fix_weights);
AFTER(xm_load_options, fix_weights, const char *, charset);
AFTER(xm_load_options, charset, xm_folder_cache *, folder_cache);
AFTER(xm_load_options, folder_cache, unsigned, threads);

FIRST(xm_save_options, xm_format, format);
AFTER(xm_save_options, format, xm_texture_paths, textures);
AFTER(xm_save_options, textures, bool, as_is);
AFTER(xm_save_options, as_is, const char *, charset);
AFTER(xm_save_options, charset, bool, strict);
AFTER(xm_save_options, strict, bool, lossless);
AFTER(xm_save_options, lossless, unsigned, threads);
AFTER(xm_save_options, threads, uint64_t *, bytes_written);

FIRST(xm_measures, size_t, vertices);
AFTER(xm_measures, vertices, size_t, triangles);
AFTER(xm_measures, triangles, xm_vec3, min);
AFTER(xm_measures, min, xm_vec3, max);
AFTER(xm_measures, max, double, area);
AFTER(xm_measures, area, double, signed_volume);
AFTER(xm_measures, signed_volume, bool, has_normals);
AFTER(xm_measures, has_normals, double, normals_agree);

FIRST(xm_transform_options, xm_axis, up);
AFTER(xm_transform_options, up, xm_vec3, scale);
AFTER(xm_transform_options, scale, bool, center);

FIRST(xm_flip_options, bool, z);
AFTER(xm_flip_options, z, bool, winding);
AFTER(xm_flip_options, winding, bool, normals);
AFTER(xm_flip_options, normals, bool, u);
AFTER(xm_flip_options, u, bool, v);

FIRST(xm_weld_options, float, distance);
AFTER(xm_weld_options, distance, unsigned, threads);

FIRST(xm_normals_options, xm_normals_mode, mode);
AFTER(xm_normals_options, mode, bool, use_crease);
AFTER(xm_normals_options, use_crease, float, crease);
AFTER(xm_normals_options, crease, unsigned, threads);

FIRST(xm_simplify_result, double, ratio);
AFTER(xm_simplify_result, ratio, double, error);

FIRST(xm_simplify_options, float, ratio);
AFTER(xm_simplify_options, ratio, unsigned, threads);
AFTER(xm_simplify_options, threads, xm_simplify_result *, result);

FIRST(xm_optimize_options, unsigned, threads);

FIRST(xm_split_options, uint32_t, limit);

FIRST(xm_shape_options, xm_shape_kind, kind);
AFTER(xm_shape_options, kind, xm_vec3, size);
AFTER(xm_shape_options, size, float, radius);
AFTER(xm_shape_options, radius, float, length);
AFTER(xm_shape_options, length, float, tube_radius);
AFTER(xm_shape_options, tube_radius, uint32_t[2], segments);

FIRST(xm_heightmap, char *, path);
AFTER(xm_heightmap, path, size_t, width);
AFTER(xm_heightmap, width, size_t, height);
AFTER(xm_heightmap, height, float *, samples);
AFTER(xm_heightmap, samples, float, min);
AFTER(xm_heightmap, min, float, max);
AFTER(xm_heightmap, max, size_t, voids);
AFTER(xm_heightmap, voids, float, type_min);
AFTER(xm_heightmap, type_min, float, type_max);
AFTER(xm_heightmap, type_max, bool, elevation);
AFTER(xm_heightmap, elevation, float, spacing_x);
AFTER(xm_heightmap, spacing_x, float, spacing_z);

FIRST(xm_heightmap_options, xm_decode, decode);
AFTER(xm_heightmap_options, decode, xm_height_channel, channel);
AFTER(xm_heightmap_options, channel, size_t, raw_width);
AFTER(xm_heightmap_options, raw_width, size_t, raw_height);
AFTER(xm_heightmap_options, raw_height, xm_raw_type, raw_type);
AFTER(xm_heightmap_options, raw_type, xm_endian, raw_endian);
AFTER(xm_heightmap_options, raw_endian, bool, flip_rows);
AFTER(xm_heightmap_options, flip_rows, bool, for_one_grid);
AFTER(xm_heightmap_options, for_one_grid, unsigned, threads);

FIRST(xm_filter_options, bool, invert);
AFTER(xm_filter_options, invert, float, blur);
AFTER(xm_filter_options, blur, float, gamma);
AFTER(xm_filter_options, gamma, bool, absolute);
AFTER(xm_filter_options, absolute, unsigned, threads);

FIRST(xm_terrain_options, bool, use_height);
AFTER(xm_terrain_options, use_height, float, height_min);
AFTER(xm_terrain_options, height_min, float, height_max);
AFTER(xm_terrain_options, height_max, bool, absolute);
AFTER(xm_terrain_options, absolute, float, spacing_x);
AFTER(xm_terrain_options, spacing_x, float, spacing_z);
AFTER(xm_terrain_options, spacing_z, bool, use_error);
AFTER(xm_terrain_options, use_error, float, error);
AFTER(xm_terrain_options, error, size_t, triangles);
AFTER(xm_terrain_options, triangles, size_t, tile);
AFTER(xm_terrain_options, tile, float, skirt);
AFTER(xm_terrain_options, skirt, xm_voids, voids);
AFTER(xm_terrain_options, voids, const char *[XM_MAX_LAYERS], layers);
AFTER(xm_terrain_options, layers, float, layer_repeat);
AFTER(xm_terrain_options, layer_repeat, size_t, bake_size);
AFTER(xm_terrain_options, bake_size, const char *, texture);
AFTER(xm_terrain_options, texture, unsigned, threads);
AFTER(xm_terrain_options, threads, float *, error_reached);

FIRST(xm_check_options, xm_loader, loader);
AFTER(xm_check_options, loader, xm_load_options, load);
