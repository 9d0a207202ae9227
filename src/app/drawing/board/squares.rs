//! The squares: sprites that Bevy's picking makes clickable.
//!
//! Everything on the board is a child of one entity and measured in squares. That entity alone is
//! moved and scaled to fit the stage.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::MouseButtonInput,
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    sprite::{SpritePickingMode, SpritePickingSettings},
};

use super::{
    cursor::{BoardCursor, FollowLayout, SquareChosen},
    layout::BoardLayout,
    scene::{BoardScene, SCREENS},
};
use crate::{
    app::{
        Phase, Screen,
        drawing::art::SpriteImages,
        ui::{Gui, Settings, Stage, palette},
    },
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    // A whole square takes clicks. Bevy's default would let them through its sprite's transparent margin.
    app.insert_resource(SpritePickingSettings { picking_mode: SpritePickingMode::BoundingBox, ..default() });
    app.add_systems(Update, follow_pointer.in_set(Phase::Input).run_if(Stage::is_laid_out_for_any(SCREENS)));
    // This reads the button on every screen, or it could later find the click that led to the board.
    app.add_systems(Update, choose_clicked_square.in_set(Phase::Input));
    app.add_systems(
        Update,
        (spawn_board, fit_board, tint_squares)
            .chain()
            .in_set(Phase::Present)
            .in_set(SpawnBoard)
            .after(FollowLayout)
            .run_if(Stage::is_laid_out_for_any(SCREENS)),
    );
}

/// The system set that spawns and places the board. Systems that put sprites on it run afterwards.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpawnBoard;

/// The parent entity of every sprite on the board.
#[derive(Component, Deref)]
pub struct BoardRoot(BoardLayout);

#[derive(Component)]
pub struct BoardSquare(pub Square);

fn spawn_board(
    mut commands: Commands,
    existing: Query<(Entity, &BoardRoot)>,
    scene: Res<BoardScene>,
    art: Res<SpriteImages>,
    screen: Res<State<Screen>>,
) {
    let board = BoardRoot(scene.layout);
    if let Ok((entity, existing)) = existing.single() {
        if existing.0 == board.0 {
            return;
        }
        commands.entity(entity).despawn();
    }
    commands
        .spawn((Transform::default(), Visibility::default(), DespawnOnExit(**screen)))
        .with_children(|parent| {
            for square in board.squares() {
                parent.spawn((
                    BoardSquare(square),
                    Sprite { image: art.cell.clone(), custom_size: Some(Vec2::ONE), ..default() },
                    Transform::from_translation(board.centre_of(square).extend(0.0)),
                    Pickable::default(),
                ));
            }
        })
        .insert(board);
}

/// The square that Bevy's picking finds under the mouse.
#[derive(SystemParam)]
struct HoveredSquare<'w, 's> {
    hover_map: Res<'w, HoverMap>,
    squares: Query<'w, 's, &'static BoardSquare>,
    window: Single<'w, 's, &'static Window>,
    scene: Res<'w, BoardScene>,
    stage: Res<'w, Stage>,
    gui: Res<'w, Gui>,
}

impl HoveredSquare<'_, '_> {
    fn get(&self) -> Option<Square> {
        self.window.cursor_position().filter(|&position| self.stage.owns(&self.gui, position))?;
        let hits = self.hover_map.get(&PointerId::Mouse)?;
        self.squares.iter_many(hits.keys()).next().map(|square| square.0)
    }
}

/// Chooses a square when the button is pressed and released on it. Bevy's own `Pointer<Click>` needs the square
/// to have been hovered a frame earlier, so it misses a quick click during a slow frame.
fn choose_clicked_square(
    mut buttons: MessageReader<MouseButtonInput>,
    mut pressed: Local<Option<Square>>,
    mut chosen: MessageWriter<SquareChosen>,
    hovered: HoveredSquare,
) {
    for event in buttons.read().filter(|event| event.button == MouseButton::Left) {
        let square = hovered.get();
        if event.state.is_pressed() {
            *pressed = square;
        } else if let Some(square) = pressed.take().filter(|&start| Some(start) == square) {
            chosen.write(SquareChosen(hovered.scene.target(square)));
        }
    }
}

fn follow_pointer(
    mut cursor: ResMut<BoardCursor>,
    mut moves: MessageReader<CursorMoved>,
    hovered: HoveredSquare,
) {
    if moves.read().count() > 0 || cursor.follows_mouse() {
        cursor.set_if_neq(BoardCursor::pointing_at(hovered.get().map(|square| hovered.scene.target(square))));
    }
}

fn fit_board(board: Single<(&BoardRoot, &mut Transform)>, stage: Res<Stage>, window: Single<&Window>) {
    let (board, mut transform) = board.into_inner();
    let scale = board.scale_in(stage.rect.size());
    let centre = stage.world_centre(&window).extend(0.0);
    transform.set_if_neq(Transform::from_translation(centre).with_scale(Vec3::new(scale, scale, 1.0)));
}

fn tint_squares(
    mut squares: Query<(&BoardSquare, &mut Sprite)>,
    scene: Res<BoardScene>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
) {
    for (&BoardSquare(square), sprite) in &mut squares {
        let index = usize::from(square.row) * usize::from(scene.layout.columns) + usize::from(square.col);
        let strength = if !cursor.follows_mouse() && cursor.square == Some(square) { 0.35 } else { 0.0 };
        let colour = scene.square_colours[index].lerp_to_gamma(settings.palette().accent, strength);
        sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(palette::to_bevy(colour));
    }
}
