//! The squares: sprites that Bevy's picking makes clickable.
//!
//! Everything on the board is a child of one entity and measured in squares. That entity alone is
//! moved and scaled to fit the stage.

use bevy::{
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    sprite::{SpritePickingMode, SpritePickingSettings},
};

use super::{BoardCommand, cursor::Cursor, layout::Layout, session::Session};
use crate::{
    app::{
        Phase, Screen,
        art::Art,
        settings::Settings,
        ui::{Gui, Stage, palette},
    },
    tictactoe::{Square, ultimate},
};

pub fn plugin(app: &mut App) {
    // By default a click goes through the transparent margin of a square.
    app.insert_resource(SpritePickingSettings { picking_mode: SpritePickingMode::BoundingBox, ..default() });
    app.add_systems(Update, follow_pointer.in_set(Phase::Input).run_if(Stage::is_set_for(Screen::TicTacToe)));
    app.add_systems(
        Update,
        (spawn_board, fit_board, tint_squares)
            .chain()
            .in_set(Phase::Present)
            .in_set(LayOut)
            .run_if(Stage::is_set_for(Screen::TicTacToe)),
    );
}

/// After this the board exists, and things can be put on it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayOut;

#[derive(Component, Deref)]
pub struct Board(Layout);

#[derive(Component)]
pub struct BoardSquare(pub Square);

fn spawn_board(
    mut commands: Commands,
    existing: Query<(Entity, &Board)>,
    session: Res<Session>,
    art: Res<Art>,
) {
    let board = Board(Layout(session.rules()));
    if let Ok((entity, existing)) = existing.single() {
        if existing.0 == board.0 {
            return;
        }
        commands.entity(entity).despawn();
    }
    commands
        .spawn((Transform::default(), Visibility::default(), DespawnOnExit(Screen::TicTacToe)))
        .with_children(|parent| {
            for square in session.rules().squares() {
                parent.spawn((
                    BoardSquare(square),
                    Sprite { image: art.cell.clone(), custom_size: Some(Vec2::ONE), ..default() },
                    Transform::from_translation(board.centre_of(square).extend(0.0)),
                    Pickable::default(),
                ));
            }
        })
        .insert(board)
        .observe(play_clicked_square);
}

/// Clicks on the squares bubble up to the board.
fn play_clicked_square(
    click: On<Pointer<Click>>,
    squares: Query<&BoardSquare>,
    stage: Res<Stage>,
    gui: Res<Gui>,
    mut commands: MessageWriter<BoardCommand>,
) {
    if let Ok(square) = squares.get(click.original_event_target())
        && click.button == PointerButton::Primary
        && stage.owns(&gui, click.pointer_location.position)
    {
        commands.write(BoardCommand::Play(square.0));
    }
}

fn follow_pointer(
    mut cursor: ResMut<Cursor>,
    mut moves: MessageReader<CursorMoved>,
    hover_map: Res<HoverMap>,
    squares: Query<&BoardSquare>,
    window: Single<&Window>,
    stage: Res<Stage>,
    gui: Res<Gui>,
) {
    if moves.read().count() == 0 && cursor.chosen_by_keys().is_some() {
        return;
    }
    let has_pointer = window.cursor_position().is_some_and(|position| stage.owns(&gui, position));
    let hovered = hover_map.get(&PointerId::Mouse).filter(|_| has_pointer);
    let square = hovered.and_then(|hits| squares.iter_many(hits.keys()).next()).map(|square| square.0);
    cursor.set_if_neq(Cursor::pointing_at(square));
}

fn fit_board(board: Single<(&Board, &mut Transform)>, stage: Res<Stage>, window: Single<&Window>) {
    let (board, mut transform) = board.into_inner();
    let scale = board.scale_in(stage.rect.size());
    let centre = stage.world_centre(&window).extend(0.0);
    transform.set_if_neq(Transform::from_translation(centre).with_scale(Vec3::new(scale, scale, 1.0)));
}

fn tint_squares(
    mut squares: Query<(&BoardSquare, &mut Sprite)>,
    session: Res<Session>,
    cursor: Res<Cursor>,
    settings: Res<Settings>,
) {
    let (palette, position) = (settings.palette(), session.position());
    // Ultimate's winning line runs through boards, which have their own large marks.
    let lines = if position.boards().is_some() { Vec::new() } else { position.deciding_lines() };
    for (&BoardSquare(square), mut sprite) in &mut squares {
        let is_pointed = cursor.square == Some(square) && session.person_may_play(square);
        let base = match (position.boards(), position.to_move()) {
            (None, _) => palette.square,
            (Some(boards), Some(_)) if boards.is_playable(ultimate::board_of(square)) => palette.lit_square,
            (Some(_), _) => palette.square.lerp_to_gamma(palette.canvas, 0.3),
        };
        let (tint, strength) = if cursor.chosen_by_keys() == Some(square) {
            (palette.accent, 0.4)
        } else if let Some(&(mark, _)) = lines.iter().find(|(_, line)| line.contains(square)) {
            (palette.mark(mark), 0.2)
        } else if is_pointed || session.game().last_move() == Some(square) {
            // Small squares need more to stand out.
            (palette.faint_text, if position.rules().area() > 25 { 0.3 } else { 0.12 })
        } else {
            (base, 0.0)
        };
        let colour = palette::to_bevy(base.lerp_to_gamma(tint, strength));
        sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(colour);
    }
}
