//! The one system that carries out a [`LifeCommand`].

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    LifeCommand,
    bench::{Bench, Edit},
    cell_cursor,
    command::Wait,
    document::Document,
    export::Exports,
    following::Following,
    loading::Loading,
    panels::Panels,
    pointer::Hand,
    speed::Speed,
    study::Study,
};
use crate::{
    app::{
        Phase, Screen,
        job::Jobs,
        screen::{Dialog, InHand},
        settings::Settings,
        ui::{Notices, Stage, keys},
    },
    life::{LimitError, Pattern, Rule, library, rule::Grid},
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

/// How many pixels an arrow key pans by.
const NUDGE: f32 = 80.0;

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
    stage: Res<'w, Stage>,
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
        let Self { document, bench, notices, hand, .. } = self;
        // A drag that outlived a change of scale could be billions of cells long, and one that outlived
        // its pattern would carry cells into another.
        let keeps_drag = matches!(
            command,
            LifeCommand::Edit(_)
                | LifeCommand::Enter
                | LifeCommand::Cancel
                | LifeCommand::LetGo
                | LifeCommand::Pan(_)
                | LifeCommand::Arrow(..)
        );
        if bench.is_dragging() && !keeps_drag {
            // With no button held, nothing says that the line was finished.
            match hand.cursor {
                Some(_) => bench.let_go(document)?,
                None => notices.explain(&bench.release(document)?),
            }
        }
        // These start from the generation on screen, which the cells may not have reached yet.
        if matches!(
            command,
            LifeCommand::PlayOrPause
                | LifeCommand::Step
                | LifeCommand::Edit(_)
                | LifeCommand::Arrow(..)
                | LifeCommand::Enter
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
            LifeCommand::RandomSoup => document.open(random_soup(document.cells.rule()))?,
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
            LifeCommand::Choose(tool) => hand.tool = tool,
            LifeCommand::Edit(edit) => notices.explain(&bench.apply(edit, document)?),
            LifeCommand::Cancel => self.cancel()?,
            LifeCommand::LetGo => bench.let_go(document)?,
            LifeCommand::GiveUp(wait) => self.give_up(wait),
            LifeCommand::Enter if bench.held().is_some() => {
                notices.explain(&bench.apply(Edit::Place, document)?)
            }
            LifeCommand::Enter => {
                self.following.stop();
                notices.explain(&cell_cursor::press(hand, bench, document)?);
            }
            LifeCommand::Arrow(right, down) => self.arrow(right, down)?,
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
            LifeCommand::SearchLibrary => self.panels.search_library(),
            LifeCommand::ToggleInspector => self.panels.toggle_inspector(),
        }
        if self.document.editor.identity() != identity {
            self.bench.let_go(&mut self.document)?;
        }
        Ok(())
    }

    fn cancel(&mut self) -> Result<(), LimitError> {
        if !self.bench.is_dragging() && self.bench.held().is_none() {
            if let Some(wait) = self.wait() {
                self.give_up(wait);
                return Ok(());
            }
            self.hand.cursor = None;
        }
        self.bench.let_go(&mut self.document)
    }

    fn arrow(&mut self, right: i8, down: i8) -> Result<(), LimitError> {
        let Self { document, bench, hand, .. } = self;
        let sentences = if let Some(cell) = hand.cursor {
            cell_cursor::step(cell, (right, down), hand, bench, document, self.stage.rect.size())?
        } else if let Some(sentences) = bench.nudge(right.into(), down.into(), document)? {
            sentences
        } else {
            return self.apply(LifeCommand::Pan(Vec2::new(right.into(), down.into()) * -NUDGE));
        };
        self.notices.explain(&sentences);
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
    let side = |length: i64, usual: u16| if length == 0 { usual } else { length.min(1200) as u16 };
    let soup = Pattern::soup(side(width, 160), side(height, 120), 0.35, &mut rand::rng());
    Pattern { name: Some("Random soup".to_owned()), rule, ..soup }
}

fn report_in_hand(mode: Mode, screen: Res<State<Screen>>, mut in_hand: ResMut<InHand>) {
    let bench = &mode.bench;
    let has_any = mode.hand.cursor.is_some()
        || bench.is_dragging()
        || bench.held().is_some()
        || bench.area_in(&mode.document).is_some();
    in_hand.set_if_neq(InHand(*screen == Screen::Life && (has_any || mode.wait().is_some())));
}
