//! The sprites on the squares, and their animations: marks, previews of marks (ghosts) and winning strokes.

use std::time::Duration;

use bevy::{math::curve::EaseFunction, prelude::*, sprite::Anchor};

use super::{
    scene::{BoardScene, MarkSprite, Piece},
    squares::{BoardRoot, SpawnBoard},
};
use crate::{
    app::{
        Phase,
        drawing::art::SpriteImages,
        feedback::cue::Cue,
        runtime::pace::FramePacer,
        ui::{Settings, palette},
    },
    tictactoe::{Line, Mark},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mirror_marks, mirror_strokes, mirror_ghosts, animate_marks, animate_strokes)
            .chain()
            .in_set(Phase::Present)
            .after(SpawnBoard)
            .run_if(any_with_component::<BoardRoot>),
    );
}

/// The seconds that a mark takes to appear.
const MARK_TIME: f32 = 0.28;
/// The seconds that a stroke takes to grow, which it starts once the last mark has appeared.
const STROKE_TIME: f32 = 0.35;
/// The width of a stroke, as a fraction of the board's longer side.
const STROKE_WIDTH: f32 = 0.02;

#[derive(Component)]
pub struct Ghost;

#[derive(Component, Clone, Copy, PartialEq)]
pub struct WinningStroke(Line);

/// When the entity appeared, by the game's clock.
#[derive(Component)]
struct SpawnTime(Duration);

impl SpawnTime {
    /// Returns the progress, from 0 to 1, of an animation that waits `delay` seconds and then lasts `length`.
    fn progress(&self, time: &Time, settings: Settings, delay: f32, length: f32) -> f32 {
        if settings.reduced_motion {
            return 1.0;
        }
        ((time.elapsed().saturating_sub(self.0).as_secs_f32() - delay) / length).clamp(0.0, 1.0)
    }
}

fn mark_sprite(art: &SpriteImages, mark: Mark) -> Sprite {
    Sprite { image: art.mark(mark), custom_size: Some(Vec2::ONE), ..default() }
}

/// Despawns the entities that are no longer `wanted`, and returns the components that have no entity yet.
fn reconcile<C: Component + PartialEq>(
    commands: &mut Commands,
    shown: &Query<(Entity, &C)>,
    mut wanted: Vec<C>,
) -> Vec<C> {
    for (entity, component) in shown {
        match wanted.iter().position(|other| other == component) {
            Some(index) => drop(wanted.swap_remove(index)),
            None => commands.entity(entity).despawn(),
        }
    }
    wanted
}

fn mirror_marks(
    mut commands: Commands,
    board: Single<(Entity, Ref<BoardRoot>)>,
    sprites: Query<(Entity, &MarkSprite)>,
    scene: Res<BoardScene>,
    art: Res<SpriteImages>,
    time: Res<Time>,
    mut cues: MessageWriter<Cue>,
) {
    let (parent, board) = board.into_inner();
    let new = reconcile(&mut commands, &sprites, scene.pieces.iter().map(|piece| piece.sprite).collect());
    cues.write_batch((!new.is_empty() && !board.is_added()).then_some(Cue::Mark));
    for sprite in new {
        let height = if sprite.covers_board { 1.5 } else { 1.0 };
        let transform = Transform::from_translation(board.centre_of(sprite.square).extend(height));
        let picture = mark_sprite(&art, sprite.mark);
        commands.spawn((sprite, picture, transform, SpawnTime(time.elapsed()), ChildOf(parent)));
    }
}

fn mirror_strokes(
    mut commands: Commands,
    board: Single<(Entity, &BoardRoot)>,
    strokes: Query<(Entity, &WinningStroke)>,
    scene: Res<BoardScene>,
    art: Res<SpriteImages>,
    time: Res<Time>,
) {
    let (parent, board) = *board;
    let wanted = scene.strokes.iter().copied().map(WinningStroke).collect();
    for WinningStroke(line) in reconcile(&mut commands, &strokes, wanted) {
        let (start, end) = (board.centre_of(line.start), board.centre_of(line.end()));
        let direction = (end - start).normalize();
        let ends = TextureSlicer { border: BorderRect::axes(128.0, 0.0), ..default() };
        commands.spawn((
            WinningStroke(line),
            Sprite { image: art.stroke.clone(), image_mode: SpriteImageMode::Sliced(ends), ..default() },
            Anchor::CENTER_LEFT,
            Transform::from_translation((start - direction * OVERSHOOT).extend(2.0))
                .with_rotation(Quat::from_rotation_z(direction.to_angle())),
            SpawnTime(time.elapsed()),
            ChildOf(parent),
        ));
    }
}

/// How far a stroke extends past the middles of its end squares, in squares.
const OVERSHOOT: f32 = 0.44;

fn mirror_ghosts(
    mut commands: Commands,
    board: Single<(Entity, Ref<BoardRoot>)>,
    ghosts: Query<Entity, With<Ghost>>,
    scene: Res<BoardScene>,
    art: Res<SpriteImages>,
    settings: Res<Settings>,
) {
    let (parent, board) = &*board;
    if !(board.is_added() || scene.is_changed() || settings.is_changed()) {
        return;
    }
    for ghost in &ghosts {
        commands.entity(ghost).despawn();
    }
    let palette = settings.palette();
    for &Piece { sprite: MarkSprite { square, mark, .. }, size, fading } in &scene.ghosts {
        let color = palette::to_bevy(palette.mark(mark).lerp_to_gamma(palette.square, fading));
        let transform =
            Transform::from_translation(board.centre_of(square).extend(1.2)).with_scale(Vec3::splat(size));
        commands.spawn((Ghost, Sprite { color, ..mark_sprite(&art, mark) }, transform, ChildOf(*parent)));
    }
}

fn animate_marks(
    mut marks: Query<(&MarkSprite, &SpawnTime, &mut Transform, &mut Sprite)>,
    strokes: Query<(&WinningStroke, &SpawnTime)>,
    scene: Res<BoardScene>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut pace: ResMut<FramePacer>,
) {
    let palette = settings.palette();
    let ending = strokes
        .iter()
        .next()
        .map_or(0.0, |(_, spawned)| spawned.progress(&time, *settings, MARK_TIME, STROKE_TIME));
    for (shown @ &MarkSprite { square, mark, .. }, spawned, mut transform, mut sprite) in &mut marks {
        let Some(&Piece { size, fading, .. }) = scene.pieces.iter().find(|piece| piece.sprite == *shown)
        else {
            continue;
        };
        let progress = spawned.progress(&time, *settings, 0.0, MARK_TIME);
        // A mark drops from the top of its column if marks fall, and otherwise grows in its place.
        let mut scale = size;
        if scene.layout.has_gravity {
            let height = f32::from(square.row) * (1.0 - EaseFunction::QuadraticIn.sample_clamped(progress));
            transform.translation.y = scene.layout.centre_of(square).y + height;
        } else {
            scale *= 0.3_f32.lerp(1.0, EaseFunction::BackOut.sample_clamped(progress));
        }
        transform.scale = Vec2::splat(scale).extend(1.0);
        // Marks outside the winning line fade as the stroke grows.
        let is_winning = strokes.iter().any(|(stroke, _)| stroke.0.contains(square));
        let fading = if is_winning { fading } else { fading.max(0.55 * ending) };
        sprite.color = palette::to_bevy(palette.mark(mark).lerp_to_gamma(palette.square, fading));
        if progress < 1.0 {
            pace.request_frames();
        }
    }
}

fn animate_strokes(
    mut strokes: Query<(&WinningStroke, &SpawnTime, &mut Sprite)>,
    board: Single<&BoardRoot>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut pace: ResMut<FramePacer>,
) {
    for (WinningStroke(line), spawned, mut sprite) in &mut strokes {
        let progress = spawned.progress(&time, *settings, MARK_TIME, STROKE_TIME);
        let full = board.centre_of(line.start).distance(board.centre_of(line.end())) + 2.0 * OVERSHOOT;
        let width = (STROKE_WIDTH * board.size().max_element()).min(0.16);
        let length = (2.0 * width).lerp(full, EaseFunction::CubicOut.sample_clamped(progress));
        sprite.custom_size = Some(Vec2::new(length, width));
        sprite.color = palette::to_bevy(settings.palette().text).with_alpha((progress * 8.0).min(1.0));
        if progress < 1.0 {
            pace.request_frames();
        }
    }
}
