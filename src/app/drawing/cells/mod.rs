//! Draws a Life pattern on the stage, as one texture on one rectangle (the *canvas*).
//!
//! The cost depends on the size of the window, not of the pattern. The [`View`] picks the part of the plane
//! to draw, and how many cells each texel covers: one when zoomed in, or a square with a power-of-two side
//! when zoomed out. That part is rasterised on the CPU, `shading` adds any effects, and `cells.wgsl`
//! magnifies the texture and draws the grid.
//!
//! A screen runs [`spawn_canvas`] when it is entered, and calls [`CanvasPainter::paint`] on each frame.

mod shading;

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    ecs::system::SystemParam,
    image::ImageSampler,
    math::DVec2,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension,
        TextureFormat,
    },
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

pub use self::shading::Effects;
use self::shading::LastPicture;
use crate::{
    app::{
        Screen,
        ui::{Settings, Stage, palette},
    },
    life::{
        Cell, Lattice, Pattern,
        colours::Colours,
        raster::{Frame, Raster},
        view::View,
    },
};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "cells.wgsl");
    app.add_plugins(Material2dPlugin::<CellMaterial>::default());
}

/// The component of the rectangle that cells are drawn on.
#[derive(Component, Default)]
pub struct Canvas {
    /// The part of the plane that the texture holds, or `None` before the first paint.
    frame: Option<Frame>,
    last_picture: LastPicture,
}

/// The inputs of `cells.wgsl`, where the fields are explained.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
#[bind_group_data(CellShape)]
pub struct CellMaterial {
    lattice: Lattice,
    #[uniform(0)]
    background: LinearRgba,
    #[uniform(0)]
    live: LinearRgba,
    #[uniform(0)]
    grid: LinearRgba,
    #[uniform(0)]
    newborn: LinearRgba,
    #[uniform(0)]
    trail: LinearRgba,
    #[uniform(0)]
    ghost: LinearRgba,
    #[uniform(0)]
    row_step: Vec2,
    #[uniform(0)]
    corner: Vec2,
    #[uniform(0)]
    pointed: Vec2,
    #[uniform(0)]
    major_grid_phase: Vec2,
    #[uniform(0)]
    texel_size: f32,
    #[uniform(0)]
    has_states: f32,
    #[uniform(0)]
    column_step: f32,
    #[uniform(0)]
    parity: f32,
    #[texture(1)]
    #[sampler(2)]
    density: Handle<Image>,
}

/// The key that selects a variant of the shader. Each shape of cell has its own, so that squares do not pay
/// for the arithmetic of the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellShape(Lattice);

impl From<&CellMaterial> for CellShape {
    fn from(material: &CellMaterial) -> Self {
        Self(material.lattice)
    }
}

impl Material2d for CellMaterial {
    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let name = match key.bind_group_data.0 {
            Lattice::Square => "SQUARES",
            Lattice::Hexagonal => "HEXAGONS",
            Lattice::Triangular => "TRIANGLES",
        };
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(name.into());
        }
        Ok(())
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://ninefold/app/drawing/cells/cells.wgsl".into()
    }
}

/// Spawns a canvas that lasts until the current screen is left.
pub fn spawn_canvas(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<CellMaterial>>,
    images: Res<Assets<Image>>,
    screen: Res<State<Screen>>,
) {
    commands.spawn((
        Canvas::default(),
        Mesh2d(meshes.add(Rectangle::default())),
        MeshMaterial2d(materials.add(CellMaterial { density: images.reserve_handle(), ..default() })),
        Transform::from_scale(Vec3::ZERO),
        DespawnOnExit(**screen),
    ));
}

/// What to draw on the canvas in one frame.
pub struct CanvasScene<'a> {
    pub pattern: &'a Pattern,
    /// Whether the cells or the effects have changed since the last paint. If neither they nor the view
    /// have, the texture is reused.
    pub has_changed: bool,
    pub view: View,
    /// The strength of live cells, from 0 (the colour of the background) to 1 (full colour).
    pub brightness: f32,
    pub has_grid: bool,
    /// The cell to outline.
    pub pointed: Option<Cell>,
    pub effects: Effects<'a>,
}

impl CanvasScene<'_> {
    fn has_states(&self) -> bool {
        self.pattern.rule.family.state_count() > 2
    }
}

/// The system parameter that draws a [`CanvasScene`] on the current screen's canvas.
#[derive(SystemParam)]
pub struct CanvasPainter<'w, 's> {
    canvas:
        Single<'w, 's, (&'static mut Canvas, &'static mut Transform, &'static MeshMaterial2d<CellMaterial>)>,
    window: Single<'w, 's, &'static Window>,
    stage: Res<'w, Stage>,
    settings: Res<'w, Settings>,
    materials: ResMut<'w, Assets<CellMaterial>>,
    images: ResMut<'w, Assets<Image>>,
}

impl CanvasPainter<'_, '_> {
    pub fn paint(&mut self, scene: &CanvasScene) {
        let (canvas, transform, material) = &mut *self.canvas;
        let Some(shown) = self.materials.get(material.id()) else { return };
        let (size, pixel_ratio) = (self.stage.rect.size(), self.window.scale_factor());
        transform.set_if_neq(
            Transform::from_translation(self.stage.world_centre(&self.window).extend(0.0))
                .with_scale(size.extend(1.0)),
        );

        let (frame, middle) = scene.view.frame(size, (1.0 / pixel_ratio).into());
        let palette = self.settings.palette();
        let needs_texture = scene.has_changed || canvas.frame != Some(frame);
        if needs_texture {
            canvas.frame = Some(frame);
            // Inserting fails only if the handle has been dropped, and the material holds this one.
            self.images.insert(&shown.density, canvas.texture(frame, scene, palette.for_pictures())).ok();
        }

        let linear = |colour| palette::to_bevy(colour).to_linear();
        let texel_size = (scene.view.scale() * (1_u64 << frame.shrink) as f64) as f32;
        let grid_strength =
            if scene.has_grid { ((scene.view.scale() as f32 - 5.0) / 7.0).clamp(0.0, 1.0) } else { 0.0 };
        let texel_of = |cell: Cell| Vec2::new((cell.x - frame.left) as f32, (cell.y - frame.top) as f32);
        let tiling = scene.view.tiling;
        let on_plane = |offset: Vec2| DVec2::from(tiling.to_plane(offset.as_dvec2().into())).as_vec2();
        let wanted = CellMaterial {
            lattice: tiling.lattice,
            row_step: on_plane(Vec2::Y),
            column_step: on_plane(Vec2::X).x,
            parity: f32::from(tiling.points_up(Cell::new(frame.left, frame.top))),
            background: linear(palette.canvas),
            live: linear(palette.canvas.lerp_to_gamma(palette.accent, scene.brightness)),
            grid: linear(palette.outline).with_alpha(grid_strength),
            newborn: linear(palette.newborn),
            trail: linear(palette.trail),
            ghost: linear(palette.text),
            corner: middle.as_vec2() - on_plane(self.stage.rect.center() / texel_size),
            pointed: scene.pointed.filter(|_| frame.shrink == 0).map_or(Vec2::NEG_ONE, texel_of),
            major_grid_phase: Vec2::new(frame.left.rem_euclid(10) as f32, frame.top.rem_euclid(10) as f32),
            texel_size: texel_size * pixel_ratio,
            has_states: f32::from(scene.has_states()),
            density: shown.density.clone(),
        };
        // Bevy keeps using a material's old texture until the material itself is replaced.
        if needs_texture || *shown != wanted {
            self.materials.insert(material.id(), wanted).ok();
        }
    }
}

impl Canvas {
    fn texture(&mut self, frame: Frame, scene: &CanvasScene, colours: Colours) -> Image {
        let mut raster = Raster::new(frame);
        scene.pattern.cells.draw(&mut raster);
        let (bytes, format) = if scene.has_states() {
            (
                self.last_picture.colour(raster, scene.pattern, &scene.effects, colours),
                TextureFormat::Rgba8UnormSrgb,
            )
        } else if scene.effects.is_plain() {
            // One channel is much quicker to fill. The shader reads the missing channels as (0, 0, 1),
            // which means no effects.
            self.last_picture.forget();
            (raster.into_shades(), TextureFormat::R8Unorm)
        } else {
            let generation = scene.pattern.generation();
            (self.last_picture.blend(raster, generation, &scene.effects), TextureFormat::Rgba8Unorm)
        };
        let size =
            Extent3d { width: frame.width as u32, height: frame.height as u32, depth_or_array_layers: 1 };
        let mut image = Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::default());
        image.sampler = ImageSampler::linear();
        image
    }
}
