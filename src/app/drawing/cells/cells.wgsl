// Draws a texture of live cells at any magnification: as squares, hexagons or triangles on a grid when they
// are large, and as shades of density when they are small. A pixel here is a physical one.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Cells {
    background: vec4<f32>,
    live: vec4<f32>,
    // Its alpha fades the grid out as the cells shrink.
    grid: vec4<f32>,
    newborn: vec4<f32>,
    trail: vec4<f32>,
    ghost: vec4<f32>,
    // How far a step down the window goes in the texture, for the same length of step. Rows of hexagons slant.
    row_step: vec2<f32>,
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
    // As `row_step`, for a step to the right.
    column_step: f32,
    // 1 if the first texel is a triangle that points up.
    parity: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> cells: Cells;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var density: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var density_sampler: sampler;

// What is at one pixel.
struct Hit {
    texel: vec2<f32>,
    // Where to sample the texture.
    sample_at: vec2<f32>,
    // The distance in pixels to the tile that a live cell is drawn as, negative inside it.
    distance: f32,
    // The strength of the grid's lines.
    lines: f32,
}

// Texels are flat, and blend only within the one pixel that their common edge runs through.
fn sharpened(at: vec2<f32>, size: f32) -> vec2<f32> {
    return round(at) + clamp((at - round(at)) * size, vec2(-0.5), vec2(0.5));
}

#ifdef SQUARES

fn hit_at(at: vec2<f32>, size: f32) -> Hit {
    let is_major = fract((round(at) + cells.major_grid_phase + 0.5) / 10.0) < vec2(0.1);
    let lines = saturate(1.0 - abs(at - round(at)) * size) * select(vec2(0.35), vec2(0.9), is_major);
    // The signed distance to a rounded square.
    let radius = size * 0.18;
    let beyond = abs(fract(at) - 0.5) * size - (size * 0.45 - radius);
    let distance = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return Hit(floor(at), sharpened(at, size), distance, max(lines.x, lines.y));
}

#else

// `locate` returns the step from a texel's square to the cell whose shape holds a point, and how deep in that
// shape the point is. It repeats `Tiling::locate`, which explains it.
#ifdef HEXAGONS

fn with_depth(offset: vec2<f32>, step: vec2<f32>) -> vec3<f32> {
    let rest = offset - step;
    let across = abs(rest.x - rest.y / 2.0);
    return vec3(step, 0.5 - max(across, across / 2.0 + abs(rest.y) * 0.75));
}

fn deeper(a: vec3<f32>, b: vec3<f32>) -> vec3<f32> {
    return select(a, b, b.z > a.z);
}

fn locate(at: vec2<f32>) -> vec3<f32> {
    let offset = fract(at) - 0.5;
    let beside = deeper(with_depth(offset, vec2(sign(offset.x), 0.0)), with_depth(offset, vec2(0.0, sign(offset.y))));
    return deeper(with_depth(offset, vec2(0.0)), beside);
}

#else

fn locate(at: vec2<f32>) -> vec3<f32> {
    let offset = fract(at) - 0.5;
    let points_up = fract((floor(at.x) + floor(at.y) + cells.parity) / 2.0) > 0.25;
    let own = 0.5 + select(-offset.y, offset.y, points_up);
    let is_beside = abs(offset.x) > own;
    let step = select(0.0, sign(offset.x), is_beside);
    let half_width = select(own, 1.0 - own, is_beside);
    return vec3(step, 0.0, min((half_width - abs(offset.x - step)) / 2.0, 1.0 - half_width) * cells.column_step);
}

#endif

fn hit_at(at: vec2<f32>, size: f32) -> Hit {
    let found = locate(at);
    let texel = floor(at) + found.xy;
    let depth = found.z * size;
    // Cells of a pixel or two have no visible shape, and would shimmer if they were not blended.
    let sample_at = select(sharpened(at, size), texel + 0.5, size > 2.0);
    return Hit(texel, sample_at, max(size * 0.05, 0.5) - depth, saturate(1.0 - depth) * 0.45);
}

#endif

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let size = cells.texel_size;
    let position = mesh.position.xy / size;
    let hit = hit_at(cells.corner + vec2(position.x * cells.column_step, 0.0) + position.y * cells.row_step, size);
    let sampled = textureSampleLevel(density, density_sampler, hit.sample_at / vec2<f32>(textureDimensions(density)), 0.0);

    // There is no `if` here: Mesa's software Vulkan compiles a shader that branches on a uniform anew
    // for each frame, and leaks it.
    let has_states = cells.has_states > 0.0;
    let texel = select(sampled, vec4(sampled.a, 0.0, 0.0, 1.0), has_states);
    let is_large = size > 4.0;
    var colour = mix(cells.background.rgb, cells.grid.rgb, hit.lines * cells.grid.a);

    let tile = saturate(0.5 - hit.distance);
    let rounding = mix(1.0, tile, saturate((size - 4.0) / 4.0));
    let ghost = texel.b * 0.5 * rounding;
    let trail = (1.0 - texel.a) * rounding;
    let outlined = mix(texel.r * rounding * 0.55, 1.0, tile * saturate(hit.distance + 2.0));
    let life = select(texel.r * rounding, outlined, is_large & all(hit.texel == cells.pointed));

    colour = mix(colour, cells.trail.rgb, trail * 0.8);
    colour = mix(colour, select(mix(cells.live.rgb, cells.newborn.rgb, texel.g), sampled.rgb, has_states), life);
    return vec4(mix(colour, cells.ghost.rgb, ghost), 1.0);
}
