// Draws a texture of live cells at any magnification: as rounded tiles on a grid when they are
// large, and as shades of density when they are small. A pixel here is a physical one.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Cells {
    background: vec4<f32>,
    live: vec4<f32>,
    // Its alpha fades the grid out as the cells shrink.
    grid: vec4<f32>,
    newborn: vec4<f32>,
    trail: vec4<f32>,
    ghost: vec4<f32>,
    // Where the window's top left falls in the texture, in texels.
    corner: vec2<f32>,
    // The texel to outline.
    pointed: vec2<f32>,
    // How far the first texel is past a multiple of ten cells.
    major_grid_phase: vec2<f32>,
    // In pixels.
    texel_size: f32,
    // Above 0 if a texel is a colour and its strength, and not the four that `shading.rs` gives.
    has_states: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> cells: Cells;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var density: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var density_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let size = cells.texel_size;
    let at = cells.corner + mesh.position.xy / size;

    // Texels are flat, and blend only within the one pixel that their common edge runs through.
    let edge = round(at);
    let past_edge = (at - edge) * size;
    let sharpened = edge + clamp(past_edge, vec2(-0.5), vec2(0.5));
    let sampled = textureSampleLevel(density, density_sampler, sharpened / vec2<f32>(textureDimensions(density)), 0.0);

    // There is no `if` here: Mesa's software Vulkan compiles a shader that branches on a uniform anew
    // for each frame, and leaks it.
    let has_states = cells.has_states > 0.0;
    let texel = select(sampled, vec4(sampled.a, 0.0, 0.0, 1.0), has_states);
    let is_large = size > 4.0;
    let is_major = fract((edge + cells.major_grid_phase + 0.5) / 10.0) < vec2(0.1);
    let lines = saturate(1.0 - abs(past_edge)) * select(vec2(0.35), vec2(0.9), is_major);
    var colour = mix(cells.background.rgb, cells.grid.rgb, max(lines.x, lines.y) * cells.grid.a);

    // The distance in pixels to a rounded square, negative inside it.
    let radius = size * 0.18;
    let beyond = abs(fract(at) - 0.5) * size - (size * 0.45 - radius);
    let distance = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    let tile = saturate(0.5 - distance);
    let rounding = mix(1.0, tile, saturate((size - 4.0) / 4.0));
    let ghost = texel.b * 0.5 * rounding;
    let trail = (1.0 - texel.a) * rounding;
    let outlined = mix(texel.r * rounding * 0.55, 1.0, tile * saturate(distance + 2.0));
    let life = select(texel.r * rounding, outlined, is_large & all(floor(at) == cells.pointed));

    colour = mix(colour, cells.trail.rgb, trail * 0.8);
    colour = mix(colour, select(mix(cells.live.rgb, cells.newborn.rgb, texel.g), sampled.rgb, has_states), life);
    return vec4(mix(colour, cells.ghost.rgb, ghost), 1.0);
}
