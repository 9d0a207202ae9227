//! What a player can do to the pattern and the view, and the one system that does it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Key;

use super::{
    bench::{Bench, Edit},
    document::Document,
    export::Exports,
    following::Following,
    loading::Loading,
    panels::Panels,
    pointer::{Hand, Tool},
    speed::Speed,
    study::Study,
};
use crate::{
    app::{
        Phase, Screen,
        job::Jobs,
        screen::{Dialog, InHand},
        settings::Settings,
        ui::{
            Notices,
            keys::{self, Binding, Bound, Chord},
        },
    },
    life::{LimitError, Orientation, Pattern, Rule, library, rule::Grid},
};

pub fn plugin(app: &mut App) {
    app.add_message::<LifeCommand>().init_resource::<Bench>();
    app.add_systems(
        Update,
        (
            keys::translate_on::<LifeCommand>(Screen::Life).in_set(Phase::Input),
            apply_commands.in_set(Phase::Apply).run_if(on_message::<LifeCommand>),
            report_in_hand.in_set(Phase::Present),
        ),
    );
    app.add_systems(OnExit(Screen::Life), |mut mode: Mode| mode.run(LifeCommand::Edit(Edit::Release)));
}

/// Positions are in logical pixels from the middle of the stage.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LifeCommand {
    PlayOrPause,
    Step,
    StepBack,
    Reset,
    Ask(Dialog),
    GoTo(u128),
    Clear,
    RandomSoup,
    OpenFromLibrary(&'static str),
    Stamp(&'static str),
    /// Opens the cells in hand in place of the pattern.
    OpenHeld,
    SetRule(Rule),
    Undo,
    /// Back to the pattern with this identity.
    UndoTo(u64),
    Redo,
    SetSpeed(Speed),
    Faster,
    Slower,
    Choose(Tool),
    Edit(Edit),
    /// Lets go of the last thing taken in hand, or gives up on what is being waited for.
    Cancel,
    LetGo,
    GiveUp(Wait),
    /// Moves what is in hand or selected, or else the view.
    Arrow(i8, i8),
    Pan(Vec2),
    Zoom(f64, Vec2),
    Fit,
    /// Of the selection if there is one, unless it is of the `whole`.
    Study {
        census: bool,
        whole: bool,
    },
    ToggleFollowing,
    ToggleAges,
    ToggleLibrary,
    ToggleInspector,
}

/// What can be waited for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Journey,
    Load,
    Export,
    Study,
}

impl LifeCommand {
    pub const IDENTIFY: Self = Self::Study { census: false, whole: false };
    pub const CENSUS: Self = Self::Study { census: true, whole: false };
    pub const TURN: Self = Self::Edit(Edit::Reorient(Orientation::TURN_CLOCKWISE));
    pub const FLIP_ACROSS: Self = Self::Edit(Edit::Reorient(Orientation::FLIP_ACROSS));
    pub const FLIP_DOWN: Self = Self::Edit(Edit::Reorient(Orientation::FLIP_DOWN));
    pub const ZOOM_IN: Self = Self::Zoom(2.0, Vec2::ZERO);
    pub const ZOOM_OUT: Self = Self::Zoom(0.5, Vec2::ZERO);
}

/// How many pixels an arrow key pans by.
const NUDGE: f32 = 80.0;
const ARROWS: &str = "Pan, or move the selection";

impl Bound for LifeCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::Space)], Self::PlayOrPause, "Play or pause"),
        Binding::new(&[Chord::Key(Key::N)], Self::Step, "Next generation").repeating(),
        Binding::new(&[Chord::Key(Key::B)], Self::StepBack, "Previous generation").repeating(),
        Binding::new(&[Chord::Key(Key::R)], Self::Reset, "Reset to the start"),
        Binding::new(&[Chord::Key(Key::G)], Self::Ask(Dialog::GoTo), "Go to generation"),
        Binding::new(&[Chord::Key(Key::CloseBracket)], Self::Faster, "Faster").repeating(),
        Binding::new(&[Chord::Key(Key::OpenBracket)], Self::Slower, "Slower").repeating(),
        Binding::new(&[Chord::Key(Key::S)], Self::RandomSoup, "Random soup"),
        Binding::new(&[Chord::Key(Key::C)], Self::Clear, "Clear"),
        Binding::new(&[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new(&[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo").repeating(),
        Binding::new(&[Chord::Key(Key::Escape)], Self::Cancel, "Let go, or stop waiting"),
        Binding::new(&[Chord::Key(Key::D)], Self::Choose(Tool::Pencil), "Draw"),
        Binding::new(&[Chord::Key(Key::U)], Self::Choose(Tool::Line), "Draw a line"),
        Binding::new(&[Chord::Key(Key::E)], Self::Choose(Tool::Eraser), "Erase"),
        Binding::new(&[Chord::Key(Key::V)], Self::Choose(Tool::Select), "Select"),
        Binding::new(&[Chord::Key(Key::H)], Self::Choose(Tool::Pan), "Pan with the left button"),
        Binding::new(&[Chord::Key(Key::W)], Self::Choose(Tool::Why), "Why does a cell live or die?"),
        Binding::new(&[Chord::Ctrl(Key::A)], Self::Edit(Edit::SelectAll), "Select all"),
        Binding::new(&[Chord::Key(Key::Delete)], Self::Edit(Edit::Delete), "Delete the selection"),
        Binding::new(&[Chord::Key(Key::T)], Self::TURN, "Turn clockwise"),
        Binding::new(&[Chord::Key(Key::X)], Self::FLIP_ACROSS, "Flip left to right"),
        Binding::new(&[Chord::Key(Key::Y)], Self::FLIP_DOWN, "Flip top to bottom"),
        Binding::new(&[Chord::Key(Key::Enter)], Self::Edit(Edit::Place), "Put down a paste or stamp"),
        Binding::new(&[Chord::Ctrl(Key::R)], Self::Ask(Dialog::Fill), "Random fill…"),
        Binding::new(&[Chord::Key(Key::Q)], Self::IDENTIFY, "Identify"),
        Binding::new(&[Chord::Key(Key::K)], Self::CENSUS, "Census"),
        Binding::new(&[Chord::Key(Key::O)], Self::ToggleFollowing, "Follow"),
        Binding::new(&[Chord::Key(Key::A)], Self::ToggleAges, "Colour by age"),
        Binding::new(&[Chord::Key(Key::ArrowLeft)], Self::Arrow(-1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowRight)], Self::Arrow(1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowUp)], Self::Arrow(0, -1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowDown)], Self::Arrow(0, 1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::Plus), Chord::Key(Key::Equals)], Self::ZOOM_IN, "Zoom in").repeating(),
        Binding::new(&[Chord::Key(Key::Minus)], Self::ZOOM_OUT, "Zoom out").repeating(),
        Binding::new(&[Chord::Key(Key::F)], Self::Fit, "Fit the pattern"),
        Binding::new(&[Chord::Key(Key::L)], Self::ToggleLibrary, "Library"),
        Binding::new(&[Chord::Key(Key::I)], Self::ToggleInspector, "Inspector"),
    ];

    fn by_key(self) -> Self {
        if self == Self::LetGo { Self::Cancel } else { self }
    }
}

/// All that a command can change.
#[derive(SystemParam)]
struct Mode<'w> {
    document: Document<'w>,
    bench: ResMut<'w, Bench>,
    hand: ResMut<'w, Hand>,
    panels: ResMut<'w, Panels>,
    loading: ResMut<'w, Loading>,
    exports: ResMut<'w, Exports>,
    study: ResMut<'w, Study>,
    following: ResMut<'w, Following>,
    settings: ResMut<'w, Settings>,
    notices: ResMut<'w, Notices>,
    dialog: ResMut<'w, Dialog>,
    jobs: Jobs<'w>,
}

fn apply_commands(mut commands: MessageReader<LifeCommand>, mut mode: Mode) {
    for &command in commands.read() {
        mode.run(command);
    }
}

impl Mode<'_> {
    fn run(&mut self, command: LifeCommand) {
        if let Err(error) = self.apply(command) {
            self.notices.report(&format!("That could not be done: {error}."));
            // Cells that were lifted must not be left in the air.
            self.bench.let_go(&mut self.document).ok();
        }
    }

    fn apply(&mut self, command: LifeCommand) -> Result<(), LimitError> {
        let Self { document, bench, notices, .. } = self;
        // A drag that outlived a change of scale could be billions of cells long, and one that outlived
        // its pattern would carry cells into another.
        let keeps_drag = matches!(
            command,
            LifeCommand::Edit(_) | LifeCommand::Cancel | LifeCommand::Pan(_) | LifeCommand::Arrow(..)
        );
        if bench.is_dragging() && !keeps_drag {
            notices.explain(&bench.release(document)?);
        }
        // These start from the generation on screen, which the cells may not have reached yet.
        if matches!(
            command,
            LifeCommand::PlayOrPause
                | LifeCommand::Step
                | LifeCommand::Edit(_)
                | LifeCommand::Arrow(..)
                | LifeCommand::SetRule(_)
                | LifeCommand::Ask(_)
                | LifeCommand::Study { .. }
        ) {
            document.catch_up()?;
        }
        let (identity, notch) = (document.editor.identity(), document.clock.speed.notch());
        match command {
            LifeCommand::PlayOrPause => {
                let is_running = document.clock.is_running();
                document.clock.set_running(!is_running);
            }
            LifeCommand::Step => document.clock.step(),
            LifeCommand::StepBack => document.step_back()?,
            LifeCommand::Reset => document.reset()?,
            LifeCommand::Ask(dialog) => *self.dialog = dialog,
            LifeCommand::GoTo(generation) => document.go_to(generation)?,
            LifeCommand::Clear => document.clear()?,
            LifeCommand::SetRule(rule) => notices.explain(&document.set_rule(rule)?),
            LifeCommand::RandomSoup => {
                document.open(random_soup(document.cells.rule()))?;
                document.editor.mark_unsaved();
            }
            LifeCommand::OpenFromLibrary(name) => document.open(library::named(name).clone())?,
            LifeCommand::Stamp(name) => bench.hold(library::named(name).clone(), document)?,
            LifeCommand::OpenHeld => {
                if let Some(pattern) = bench.held() {
                    document.open(pattern.clone())?;
                    document.editor.mark_unsaved();
                }
            }
            LifeCommand::Undo => bench.let_go(document).and_then(|()| document.undo())?,
            LifeCommand::UndoTo(identity) => {
                bench.let_go(document).and_then(|()| document.undo_to(identity))?
            }
            LifeCommand::Redo => bench.let_go(document).and_then(|()| document.redo())?,
            LifeCommand::SetSpeed(speed) => document.clock.speed = speed,
            LifeCommand::Faster => document.clock.speed = Speed::at_notch(notch + 1),
            LifeCommand::Slower => document.clock.speed = Speed::at_notch(notch.saturating_sub(1)),
            LifeCommand::Choose(tool) => self.hand.tool = tool,
            LifeCommand::Edit(edit) => notices.explain(&bench.apply(edit, document)?),
            LifeCommand::Cancel => match self.wait() {
                Some(wait) if !self.bench.is_dragging() && self.bench.held().is_none() => self.give_up(wait),
                _ => self.bench.let_go(&mut self.document)?,
            },
            LifeCommand::LetGo => bench.let_go(document)?,
            LifeCommand::GiveUp(wait) => self.give_up(wait),
            LifeCommand::Arrow(right, down) => match bench.nudge(right.into(), down.into(), document)? {
                Some(sentences) => notices.explain(&sentences),
                None => self.apply(LifeCommand::Pan(Vec2::new(right.into(), down.into()) * -NUDGE))?,
            },
            LifeCommand::Pan(drag) => {
                self.following.stop();
                document.viewpoint.view.pan(drag);
            }
            LifeCommand::Zoom(factor, about) => document.viewpoint.view.zoom(factor, about),
            LifeCommand::Fit => document.viewpoint.fit(),
            LifeCommand::Study { census, whole } => {
                self.study.begin(
                    census,
                    if whole { None } else { bench.selected(document)? },
                    document,
                    &self.jobs,
                );
                self.panels.show_inspector();
            }
            LifeCommand::ToggleFollowing => self.following.toggle(bench.selected(document)?, document),
            LifeCommand::ToggleAges => self.settings.colour_by_age ^= true,
            LifeCommand::ToggleLibrary => self.panels.toggle_library(),
            LifeCommand::ToggleInspector => self.panels.toggle_inspector(),
        }
        if self.document.editor.identity() != identity {
            self.bench.let_go(&mut self.document)?;
        }
        Ok(())
    }

    fn wait(&self) -> Option<Wait> {
        let waits = [
            (Wait::Journey, self.document.clock.journey().is_some()),
            (Wait::Load, self.loading.is_busy()),
            (Wait::Export, self.exports.is_busy()),
            (Wait::Study, self.study.is_busy()),
        ];
        waits.into_iter().find_map(|(wait, is_on)| is_on.then_some(wait))
    }

    fn give_up(&mut self, wait: Wait) {
        match wait {
            Wait::Journey => self.document.clock.set_running(false),
            Wait::Load => self.loading.cancel(),
            Wait::Export => {
                self.exports.cancel();
                self.notices.confirm("The export was cancelled.");
            }
            Wait::Study => self.study.cancel(),
        }
    }
}

fn random_soup(rule: Rule) -> Pattern {
    let (width, height) = rule.grid.map_or((0, 0), Grid::size);
    // A grid is filled, unless it is so large that filling it would take a while.
    let side = |length: i64, usual: u16| if length == 0 { usual } else { length.min(1024) as u16 };
    let soup = Pattern::soup(side(width, 160), side(height, 120), 0.35, &mut rand::rng());
    Pattern { name: Some("Random soup".to_owned()), rule, ..soup }
}

fn report_in_hand(mode: Mode, screen: Res<State<Screen>>, mut in_hand: ResMut<InHand>) {
    let bench = &mode.bench;
    let has_any = bench.is_dragging() || bench.held().is_some() || bench.area_in(&mode.document).is_some();
    in_hand.set_if_neq(InHand(*screen == Screen::Life && (has_any || mode.wait().is_some())));
}
