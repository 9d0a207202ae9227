//! What is drawn on the squares: marks, the ghost of the next one, and the winning stroke.

use std::time::Duration;

use bevy::{math::curve::EaseFunction, prelude::*, sprite::Anchor};

use super::{
    board::{Board, Cursor, LayOut},
    session::Session,
};
use crate::{
    app::{Phase, art::Art, pace::Pace, settings::Settings, ui::palette},
    tictactoe::{Line, Mark, Square},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mirror_marks, mirror_strokes, mirror_ghost, animate_marks, animate_strokes)
            .chain()
            .in_set(Phase::Present)
            .after(LayOut)
            .run_if(any_with_component::<Board>),
    );
}

const MARK_TIME: f32 = 0.28;
const STROKE_TIME: f32 = 0.35;
/// In squares.
const STROKE_WIDTH: f32 = 0.06;

#[derive(Component)]
pub struct MarkSprite(pub Square, pub Mark);

#[derive(Component)]
pub struct Ghost;

#[derive(Component)]
pub struct WinningStroke(Line);

/// When the entity appeared, by the game's clock.
#[derive(Component)]
struct Born(Duration);

impl Born {
    /// How far along, from 0 to 1, is an animation that waits `delay` seconds and lasts `length`.
    fn progress(&self, time: &Time, delay: f32, length: f32) -> f32 {
        ((time.elapsed().saturating_sub(self.0).as_secs_f32() - delay) / length).clamp(0.0, 1.0)
    }
}

fn mark_sprite(art: &Art, mark: Mark) -> Sprite {
    Sprite { image: art.mark(mark), custom_size: Some(Vec2::ONE), ..default() }
}

fn mirror_marks(
    mut commands: Commands,
    board: Single<(Entity, &Board)>,
    sprites: Query<(Entity, &MarkSprite)>,
    session: Res<Session>,
    art: Res<Art>,
    time: Res<Time>,
) {
    let (position, (parent, board)) = (session.position(), *board);
    let mut is_shown = vec![false; position.rules().area()];
    for (entity, &MarkSprite(square, mark)) in &sprites {
        if position.mark_at(square) == Some(mark) {
            is_shown[position.rules().index(square)] = true;
        } else {
            commands.entity(entity).despawn();
        }
    }
    for (square, is_shown) in position.rules().squares().zip(is_shown) {
        if let Some(mark) = position.mark_at(square).filter(|_| !is_shown) {
            let transform = Transform::from_translation(board.centre_of(square).extend(1.0));
            commands.spawn((
                MarkSprite(square, mark),
                mark_sprite(&art, mark),
                transform,
                Born(time.elapsed()),
                ChildOf(parent),
            ));
        }
    }
}

fn mirror_strokes(
    mut commands: Commands,
    board: Single<(Entity, &Board)>,
    strokes: Query<(Entity, &WinningStroke)>,
    session: Res<Session>,
    art: Res<Art>,
    time: Res<Time>,
) {
    let (parent, board) = *board;
    let mut missing: Vec<Line> = session.position().complete_lines().map(|(_, line)| line).collect();
    for (entity, stroke) in &strokes {
        match missing.iter().position(|&line| line == stroke.0) {
            Some(index) => drop(missing.swap_remove(index)),
            None => commands.entity(entity).despawn(),
        }
    }
    for line in missing {
        let (start, end) = (board.centre_of(line.start), board.centre_of(line.end()));
        let direction = (end - start).normalize();
        let ends = TextureSlicer { border: BorderRect::axes(128.0, 0.0), ..default() };
        commands.spawn((
            WinningStroke(line),
            Sprite { image: art.stroke.clone(), image_mode: SpriteImageMode::Sliced(ends), ..default() },
            Anchor::CENTER_LEFT,
            Transform::from_translation((start - direction * OVERSHOOT).extend(2.0))
                .with_rotation(Quat::from_rotation_z(direction.to_angle())),
            Born(time.elapsed()),
            ChildOf(parent),
        ));
    }
}

/// How far a stroke runs past the middle of its first and last square.
const OVERSHOOT: f32 = 0.44;

fn mirror_ghost(
    mut commands: Commands,
    board: Single<(Entity, Ref<Board>)>,
    ghosts: Query<Entity, With<Ghost>>,
    session: Res<Session>,
    cursor: Res<Cursor>,
    art: Res<Art>,
    settings: Res<Settings>,
) {
    let (parent, board) = &*board;
    if !(board.is_added() || session.is_changed() || cursor.is_changed() || settings.is_changed()) {
        return;
    }
    for ghost in &ghosts {
        commands.entity(ghost).despawn();
    }
    let square = cursor.square.filter(|&square| session.position().check(square).is_ok());
    if let Some((square, mark)) = square.zip(session.person_to_move()) {
        let palette = settings.palette();
        let color = palette::to_bevy(palette.square.lerp_to_gamma(palette.mark(mark), 0.35));
        let transform = Transform::from_translation(board.centre_of(square).extend(1.0));
        commands.spawn((Ghost, Sprite { color, ..mark_sprite(&art, mark) }, transform, ChildOf(*parent)));
    }
}

fn animate_marks(
    mut marks: Query<(&MarkSprite, &Born, &mut Transform, &mut Sprite)>,
    strokes: Query<(&WinningStroke, &Born)>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut pace: ResMut<Pace>,
) {
    let palette = settings.palette();
    let ending = strokes.iter().next().map_or(0.0, |(_, born)| born.progress(&time, MARK_TIME, STROKE_TIME));
    for (&MarkSprite(square, mark), born, mut transform, mut sprite) in &mut marks {
        let progress = born.progress(&time, 0.0, MARK_TIME);
        transform.scale =
            Vec2::splat(0.3_f32.lerp(1.0, EaseFunction::BackOut.sample_clamped(progress))).extend(1.0);
        // The marks that had no part in the win step back.
        let is_winning = strokes.iter().any(|(stroke, _)| stroke.0.contains(square));
        let fading = if is_winning { 0.0 } else { 0.55 * ending };
        sprite.color = palette::to_bevy(palette.mark(mark).lerp_to_gamma(palette.square, fading));
        if progress < 1.0 {
            pace.keep_moving();
        }
    }
}

fn animate_strokes(
    mut strokes: Query<(&WinningStroke, &Born, &mut Sprite)>,
    board: Single<&Board>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut pace: ResMut<Pace>,
) {
    for (WinningStroke(line), born, mut sprite) in &mut strokes {
        let progress = born.progress(&time, MARK_TIME, STROKE_TIME);
        let full = board.centre_of(line.start).distance(board.centre_of(line.end())) + 2.0 * OVERSHOOT;
        let length = (2.0 * STROKE_WIDTH).lerp(full, EaseFunction::CubicOut.sample_clamped(progress));
        sprite.custom_size = Some(Vec2::new(length, STROKE_WIDTH));
        sprite.color = palette::to_bevy(settings.palette().text).with_alpha((progress * 8.0).min(1.0));
        if progress < 1.0 {
            pace.keep_moving();
        }
    }
}
