//! The system that carries out each [`EditCommand`]. While a slow edit is running as a job, later commands
//! wait in a queue.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    command::{EditCommand, FloatPattern},
    fill::{self, FillDialog},
    in_hand::InHand,
    pending::{EditResult, Editing, PendingEdit},
    place::PlaceDialog,
    pointer::CanvasPointer,
};
use crate::{
    app::{
        ExitPhase, Screen,
        input::{KeysOnHold, commands},
        runtime::job::Jobs,
        screens::{
            common::shell::ScreenUsesEscape,
            life::{
                document::{DeferringReader, Viewpoint},
                view::CanvasMarks,
            },
        },
        ui::{Gui, Stage, dialog},
    },
    life::{Pattern, cell_set::CellSet, library},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<InHand>().init_resource::<PendingEdit>().add_message::<FloatPattern>();
    commands::register::<EditCommand, _>(
        app,
        &[Screen::Life],
        (apply_commands, float, publish_in_hand).chain(),
    );
    app.add_systems(Last, finish_on_exit.in_set(ExitPhase::Edits));
}

/// How many pixels an arrow key pans by.
const PAN_STEP: f32 = 80.0;

/// The pattern and the zoom as the previous frame left them, for noticing changes that other systems made.
#[derive(Default)]
struct LastFrame {
    epoch: u64,
    cells: CellSet,
    scale: f64,
}

impl LastFrame {
    fn of(editing: &Editing) -> Self {
        let (document, cells) = (&editing.document, editing.document.live().cells.clone());
        Self { epoch: document.editor.epoch(), cells, scale: document.viewpoint.view.scale() }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<EditCommand>,
    mut waiting: Local<VecDeque<EditCommand>>,
    mut last_frame: Local<LastFrame>,
    mut editing: Editing,
    mut commands: Commands,
    mut on_hold: ResMut<KeysOnHold>,
    stage: Res<Stage>,
    screen: Res<State<Screen>>,
    uses_escape: Res<ScreenUsesEscape>,
) {
    let now = LastFrame::of(&editing);
    // What is in hand is dropped when another pattern arrives. A duplicated tab has the same cells, so there
    // it is kept.
    let has_other_cells = !now.cells.is_clone_of(&last_frame.cells);
    if now.epoch != last_frame.epoch && has_other_cells {
        editing.let_go();
    } else if has_other_cells {
        editing.in_hand.forget_cells();
    }
    for &command in reader.read() {
        match (command, waiting.back_mut()) {
            (EditCommand::Escape, _) if !uses_escape.0 => {}
            (EditCommand::LetGo | EditCommand::Escape, _) if editing.pending.is_running() => {
                waiting.clear();
                editing.let_go();
            }
            // Merge the repeats of a held arrow key, so that slow moves do not pile up.
            (EditCommand::Arrow(right, down), Some(EditCommand::Arrow(x, y))) => {
                (*x, *y) = (*x + right, *y + down)
            }
            _ => waiting.push_back(command),
        }
    }
    if editing.pending.is_cancelled() {
        waiting.clear();
    }

    let mut outcome = editing.collect();
    while outcome.is_ok()
        && !editing.pending.is_running()
        && let Some(command) = waiting.pop_front()
    {
        outcome = if editing.in_hand.is_dragging() && ends_drag(command) {
            // Ending the drag may start a job, so the command goes back in the queue until that is over.
            waiting.push_front(command);
            editing.interrupt()
        } else {
            apply(command, &mut editing, &mut commands, stage.rect.size())
        };
    }
    #[expect(clippy::float_cmp, reason = "any zoom at all moves the cells under the pointer")]
    let is_interrupted = editing.document.editor.is_change_awaited() || now.scale != last_frame.scale;
    if is_interrupted || *screen != Screen::Life {
        outcome = outcome.and_then(|()| editing.interrupt());
    }
    editing.report(outcome);
    editing.hide_cursor_if_unusable(stage.rect.size());
    on_hold.0 =
        editing.pending.is_running() && (!waiting.is_empty() || editing.document.editor.is_change_awaited());
    *last_frame = LastFrame::of(&editing);
}

/// Whether a drag in progress must be ended before `command` is applied.
fn ends_drag(command: EditCommand) -> bool {
    use EditCommand as C;
    matches!(command, C::ChooseTool(_) | C::ChooseState(_) | C::ShiftState(_) | C::Press(..) | C::Stamp(_))
        || matches!(command, C::AskFill | C::Fill(_) | C::AskPlace | C::SetArea { .. })
        || matches!(command, C::ChangePhase(_) | C::AdvanceOutside)
}

fn apply(command: EditCommand, editing: &mut Editing, commands: &mut Commands, stage: Vec2) -> EditResult {
    let (is_dragging, is_floating) = (editing.in_hand.is_dragging(), editing.in_hand.is_floating());
    let family = editing.document.live().rule.family;
    let fill_area = |editing: &Editing| fill::area(&editing.in_hand, &editing.document.viewpoint);
    match command {
        EditCommand::Move(cell) => editing.move_to(cell)?,
        EditCommand::Release => editing.release()?,
        EditCommand::Reorient(way) => editing.reorient(way)?,
        EditCommand::LetGo => editing.let_go(),
        EditCommand::Escape => {
            editing.pointer.cursor.take_if(|_| !is_dragging);
            editing.let_go();
        }
        EditCommand::Enter if is_floating => editing.place()?,
        EditCommand::Enter => {
            editing.following.stop();
            editing.press_at_cursor()?;
        }
        EditCommand::Arrow(right, down) => match editing.pointer.cursor {
            Some(cell) => editing.move_cursor(cell.moved(right, down), stage)?,
            None if editing.in_hand.outline().is_some() => editing.nudge(right, down)?,
            None => {
                editing.following.stop();
                editing.document.viewpoint.view.pan(Vec2::new(right as f32, down as f32) * -PAN_STEP);
            }
        },
        EditCommand::SelectObject(_)
        | EditCommand::SelectAll
        | EditCommand::Delete
        | EditCommand::ClearOutside
        | EditCommand::Invert
        | EditCommand::Recolour
        | EditCommand::ClearTrail
        | EditCommand::Shrink
        | EditCommand::AdvanceOutside
            if is_dragging || is_floating => {}
        EditCommand::ClearOutside
        | EditCommand::Invert
        | EditCommand::Shrink
        | EditCommand::AdvanceOutside
        | EditCommand::Recolour
        | EditCommand::ChangePhase(_)
            if editing.in_hand.outline().is_none() =>
        {
            editing.notices.report("Select something first.")
        }
        EditCommand::ChooseTool(tool) => editing.pointer.tool = tool,
        EditCommand::ChooseState(state) => editing.pointer.choose_state(state, family),
        EditCommand::ShiftState(by) => {
            let count = family.runnable_states() as i16 - 1;
            let state = (i16::from(editing.state()) - 1 + by).rem_euclid(count) + 1;
            editing.pointer.choose_state(state as u8, family);
        }
        EditCommand::Press(tool, cell) => editing.press(tool, cell)?,
        EditCommand::SelectObject(cell) => editing.select_object(cell)?,
        EditCommand::SelectAll => editing.select_all(),
        EditCommand::Delete => editing.delete()?,
        EditCommand::ClearOutside => editing.clear_outside()?,
        EditCommand::Invert => editing.invert()?,
        EditCommand::Recolour => editing.recolour()?,
        EditCommand::ClearTrail => editing.clear_trail()?,
        EditCommand::Shrink => editing.shrink()?,
        EditCommand::ChangePhase(direction) => editing.change_phase(direction)?,
        EditCommand::AdvanceOutside => editing.advance_outside()?,
        EditCommand::NextPasteMode => {
            editing.pointer.paste_mode = editing.pointer.paste_mode.next();
            editing.notices.confirm(editing.pointer.paste_mode.words().1);
        }
        EditCommand::AskPlace => {
            let area = editing.in_hand.outline().unwrap_or_else(|| fill_area(editing));
            dialog::open(commands, PlaceDialog::new(area));
        }
        EditCommand::SetArea { area, carries } => editing.set_area(area, carries)?,
        EditCommand::AskFill => dialog::open(commands, FillDialog::with_new_seed()),
        EditCommand::Fill(soup) => editing.fill(soup, fill_area(editing))?,
        EditCommand::Stamp(name) => editing.float(library::named(name).clone())?,
        EditCommand::OpenFloating => {
            if let InHand::Floating { pattern, .. } = editing.in_hand.clone() {
                editing.open_in_new_tab(*pattern);
            }
        }
    }
    Ok(())
}

impl Editing<'_> {
    /// Ends a drag early, because a command, a zoom or a change of screen needs it to be over.
    fn interrupt(&mut self) -> EditResult {
        match self.pointer.cursor {
            _ if self.pending.is_running() || !self.in_hand.is_dragging() => {}
            // A drag from the keyboard is cancelled, since the player has not yet confirmed its end.
            Some(_) => self.let_go(),
            None => self.release()?,
        }
        Ok(())
    }

    fn open_in_new_tab(&mut self, pattern: Pattern) {
        match self.document.open_in_tabs(vec![pattern]) {
            Ok(()) => self.let_go(),
            Err(error) => self.notices.report(&error.to_string()),
        }
    }

    fn report(&mut self, outcome: EditResult) {
        if let Err(error) = outcome {
            self.notices.report(&format!("That could not be done: {error}."));
            // Cancel the change, or cells that were lifted off the canvas would be lost.
            self.let_go();
        }
    }
}

fn float(mut queue: DeferringReader<FloatPattern>, mut editing: Editing) {
    while let Some(FloatPattern(pattern)) = queue.next(&mut editing.document.editor) {
        let outcome = editing.float(pattern);
        editing.report(outcome);
    }
}

/// Tells the canvas which ghost and cell outline to draw, and tells the shell whether `Esc` is needed here.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn publish_in_hand(
    gui: Res<Gui>,
    in_hand: Res<InHand>,
    pointer: Res<CanvasPointer>,
    viewpoint: Res<Viewpoint>,
    screen: Res<State<Screen>>,
    jobs: Res<Jobs>,
    mut marks: ResMut<CanvasMarks>,
    mut uses_escape: ResMut<ScreenUsesEscape>,
) {
    if in_hand.is_changed() && (in_hand.ghost().is_some() || marks.ghost.is_some()) {
        marks.ghost = in_hand.ghost().cloned();
    }
    let view = &viewpoint.view;
    let is_aiming =
        !pointer.working_tool(view).info().pans && !pointer.tool.info().inspects && marks.ghost.is_none();
    marks.bypass_change_detection().pointed = pointer.pointed(view).filter(|_| is_aiming);

    let has_cursor_or_selection = pointer.cursor.is_some() || in_hand.outline().is_some();
    let has_priority = in_hand.is_dragging()
        || in_hand.is_floating()
        || (has_cursor_or_selection && jobs.card_for_escape().is_none());
    if *screen == Screen::Life {
        uses_escape.0 = has_priority && !gui.has_popup();
    }
}

fn finish_on_exit(mut editing: Editing) {
    let outcome = editing.finish().and_then(|()| editing.interrupt()).and_then(|()| editing.finish());
    editing.report(outcome);
}
