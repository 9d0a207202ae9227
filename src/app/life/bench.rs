//! What the player has in hand: a drag in progress, a selection, or cells waiting to be put down.

use bevy::prelude::*;

use super::{clip::Clip, document::Document, pointer::Tool};
use crate::life::{
    Bounds, Cell, LimitError, Orientation, Pattern, analysis, cell_set::CellSet, limit::Memory, soup::Soup,
};

/// Positions are in logical pixels from the middle of the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Press(Tool, Vec2),
    /// The pointer has moved, with the button down or not.
    Move(Vec2),
    Release,
    SelectObject(Vec2),
    SelectAll,
    Delete,
    Reorient(Orientation),
    Fill(Soup),
    /// Puts down the cells in hand where they are.
    Place,
}

struct Selection {
    area: Bounds,
    /// A rectangle that was drawn stays as time passes. One round an object is of its generation alone.
    is_drawn: bool,
    apart: Option<Apart>,
}

/// Which cells are selected and which are not, so that a selection can pass over others and leave them.
struct Apart {
    revision: u64,
    generation: u128,
    selected: CellSet,
    rest: CellSet,
}

enum Drag {
    Freehand {
        last: Cell,
        gives_life: bool,
        radius: i64,
    },
    Line {
        from: Cell,
    },
    Rectangle {
        from: Cell,
    },
    /// `rest` is what stays behind, once the selection has moved at all.
    Carry {
        grip: Cell,
        centre: Cell,
        rest: Option<CellSet>,
    },
}

#[derive(Resource, Default)]
pub struct Bench {
    drag: Option<Drag>,
    selection: Option<Selection>,
    /// Shown over the pattern, and not yet part of it.
    ghost: Option<Clip>,
    /// The pattern that the ghost is, when it follows the pointer with no button down.
    held: Option<Pattern>,
}

/// Gives any notices.
pub type Outcome = Result<Vec<String>, LimitError>;

impl Bench {
    pub fn ghost(&self) -> Option<&Clip> {
        self.ghost.as_ref()
    }

    /// The rectangle round cells that are being moved. A line being drawn has none.
    pub fn outline(&self) -> Option<Bounds> {
        self.ghost.as_ref().filter(|_| !matches!(self.drag, Some(Drag::Line { .. }))).map(|ghost| ghost.area)
    }

    pub fn held(&self) -> Option<&Pattern> {
        self.held.as_ref()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The selected rectangle, if there is one at this revision and generation.
    pub fn selected_area(&self, revision: u64, generation: u128) -> Option<Bounds> {
        let selection = self.selection.as_ref()?;
        (selection.is_drawn || self.apart(revision, generation).is_some()).then_some(selection.area)
    }

    fn apart(&self, revision: u64, generation: u128) -> Option<&Apart> {
        self.selection
            .as_ref()?
            .apart
            .as_ref()
            .filter(|apart| (apart.revision, apart.generation) == (revision, generation))
    }

    pub fn area_in(&self, document: &Document) -> Option<Bounds> {
        self.selected_area(document.editor.revision(), document.cells.generation())
    }

    /// The selected cells and the rest.
    fn split(&self, document: &Document) -> Result<Option<(Clip, CellSet)>, LimitError> {
        let Some(area) = self.area_in(document) else { return Ok(None) };
        let (cells, rest) =
            if let Some(apart) = self.apart(document.editor.revision(), document.cells.generation()) {
                (apart.selected.clone(), apart.rest.clone())
            } else {
                let all = document.pattern().cells;
                (all.cropped(area, Memory::default())?, all.without_area(area, Memory::default())?)
            };
        Ok(Some((Clip { cells, area }, rest)))
    }

    /// The selected cells by themselves, on the unbounded plane.
    pub fn selected(&self, document: &Document) -> Result<Option<Pattern>, LimitError> {
        let (mut rule, generation) = (document.cells.rule(), document.cells.generation());
        rule.grid = None;
        let cells = match self.apart(document.editor.revision(), generation) {
            Some(apart) => Some(Ok(apart.selected.clone())),
            None => {
                self.area_in(document).map(|area| document.pattern().cells.cropped(area, Memory::default()))
            }
        };
        Ok(cells.transpose()?.map(|cells| Pattern { cells, rule, generation, ..default() }))
    }

    /// Takes up `pattern`, in the middle of the view, to be put down with a click.
    pub fn hold(&mut self, pattern: Pattern, document: &mut Document) -> Result<(), LimitError> {
        self.clear(document);
        let middle = document.viewpoint.view.cell_at(Vec2::ZERO);
        self.ghost = Clip::around(pattern.cells.clone())?.map(|clip| clip.centred_on(middle));
        self.held = self.ghost.is_some().then_some(pattern);
        Ok(())
    }

    /// Ends any drag where it is. If that cannot be done it is taken back, so that no cells are left
    /// in the air.
    pub fn finish_drag(&mut self, document: &mut Document) {
        if self.release(document).is_err() {
            self.let_go(document).ok();
        }
    }

    /// Like [`Self::let_go`], but what a drag has done stays done.
    pub fn clear(&mut self, document: &mut Document) {
        self.finish_drag(document);
        *self = Self::default();
    }

    /// Takes back a drag, and drops any cells in hand and the selection.
    pub fn let_go(&mut self, document: &mut Document) -> Result<(), LimitError> {
        *self = Self::default();
        document.cancel_change()
    }

    /// Moves what is in hand or selected by a cell, and tells whether there was any.
    pub fn nudge(
        &mut self,
        right: i64,
        down: i64,
        document: &mut Document,
    ) -> Result<Option<Vec<String>>, LimitError> {
        let has_any = self.held.is_some() || self.area_in(document).is_some();
        has_any.then(|| self.transform(document, |clip| Ok(clip.nudged(right, down)))).transpose()
    }

    pub fn apply(&mut self, edit: Edit, document: &mut Document) -> Outcome {
        let view = document.viewpoint.view;
        match edit {
            Edit::Press(_, at) if self.held.is_some() => {
                self.move_to(view.cell_at(at), document)?;
                return self.place(document);
            }
            Edit::Press(tool, at) => self.press(tool, view.cell_at(at), document)?,
            Edit::Move(at) => self.move_to(view.cell_at(at), document)?,
            Edit::Release => return self.release(document),
            Edit::Place => return self.place(document),
            Edit::Reorient(way) => return self.transform(document, |clip| clip.reoriented(way)),
            Edit::Fill(_) if self.held.is_some() => {
                self.clear(document);
                return self.apply(edit, document);
            }
            _ if self.drag.is_some() || self.held.is_some() => {}
            Edit::SelectObject(at) => {
                let cells = CellSet::from_cells(analysis::object_at(&document.cells, view.cell_at(at)))?;
                self.selection = None;
                if let Some(clip) = Clip::around(cells)? {
                    let rest = document.pattern().cells.without(&clip.cells, Memory::default())?;
                    self.select(clip, rest, false, document);
                }
            }
            Edit::SelectAll => {
                self.selection =
                    document.cells.bounds().map(|area| Selection { area, is_drawn: true, apart: None });
                document.clock.set_running(false);
            }
            Edit::Delete => {
                if let Some((_, rest)) = self.split(document)?.filter(|(clip, _)| clip.cells.population() > 0)
                {
                    self.selection = None;
                    return document.edit(rest);
                }
            }
            Edit::Fill(soup) => {
                let area = self.area_to_fill(document);
                let rest = document.pattern().cells.without_area(area, Memory::default())?;
                return self.put_down(Clip { cells: soup.cells(area)?, area }, rest, true, document);
            }
        }
        Ok(Vec::new())
    }

    /// The selection, or else a square in the middle of the view.
    pub fn area_to_fill(&self, document: &Document) -> Bounds {
        let middle = document.viewpoint.view.cell_at(Vec2::ZERO);
        self.area_in(document).unwrap_or(Bounds { x: middle.x - 16, y: middle.y - 16, width: 32, height: 32 })
    }

    fn press(&mut self, tool: Tool, cell: Cell, document: &mut Document) -> Result<(), LimitError> {
        self.release(document)?;
        if let Some(area) = self.area_in(document).filter(|area| area.contains(cell)) {
            document.clock.set_running(false);
            self.drag = Some(Drag::Carry { grip: cell, centre: area.centre(), rest: None });
            return Ok(());
        }
        let scale = document.viewpoint.view.scale();
        self.selection = None;
        self.drag = match tool {
            Tool::Select => Some(Drag::Rectangle { from: cell }),
            _ if scale < 1.0 => None,
            Tool::Pencil => {
                Some(Drag::Freehand { last: cell, gives_life: !document.cells.contains(cell), radius: 0 })
            }
            // However small the cells, the eraser is about a dozen pixels wide.
            Tool::Eraser => {
                Some(Drag::Freehand { last: cell, gives_life: false, radius: (6.0 / scale) as i64 })
            }
            Tool::Line => Some(Drag::Line { from: cell }),
            Tool::Pan | Tool::Why => None,
        };
        match self.drag {
            Some(Drag::Freehand { .. } | Drag::Line { .. }) => document.begin_change(),
            // What is being selected must stay where it is.
            Some(_) => document.clock.set_running(false),
            None => {}
        }
        self.move_to(cell, document)
    }

    fn move_to(&mut self, to: Cell, document: &mut Document) -> Result<(), LimitError> {
        if let Some(Drag::Carry { grip, rest: None, .. }) = self.drag
            && grip != to
        {
            self.lift(document)?;
        }
        match &mut self.drag {
            // The whole way from the last cell is drawn, so that a fast hand leaves no gaps.
            Some(Drag::Freehand { last, gives_life, radius }) => {
                let mut cells =
                    std::mem::replace(last, to).line_to(to).flat_map(|centre| centre.around(*radius));
                cells.try_for_each(|cell| document.set_cell(cell, *gives_life))?;
            }
            Some(Drag::Line { from }) => self.ghost = Clip::around(CellSet::from_cells(from.line_to(to))?)?,
            // A click that does not move only drops the selection.
            Some(Drag::Rectangle { from }) if *from != to || self.selection.is_some() => {
                self.selection =
                    Bounds::around([*from, to]).map(|area| Selection { area, is_drawn: true, apart: None });
            }
            Some(Drag::Carry { grip, centre, .. }) => {
                let along = |centre: i64, to: i64, grip: i64| centre.saturating_add(to.saturating_sub(grip));
                let centre = Cell::new(along(centre.x, to.x, grip.x), along(centre.y, to.y, grip.y));
                self.ghost = self.ghost.as_ref().map(|ghost| ghost.centred_on(centre));
            }
            _ => self.ghost = self.ghost.as_ref().map(|ghost| ghost.centred_on(to)),
        }
        Ok(())
    }

    fn lift(&mut self, document: &mut Document) -> Result<(), LimitError> {
        if let (Some((clip, others)), Some(Drag::Carry { rest, .. })) =
            (self.split(document)?, &mut self.drag)
        {
            document.begin_change();
            document.set_cells(others.clone())?;
            (self.ghost, *rest) = (Some(clip), Some(others));
        }
        Ok(())
    }

    /// Ends any drag where it is.
    pub fn release(&mut self, document: &mut Document) -> Outcome {
        let Some(drag) = self.drag.take() else { return Ok(Vec::new()) };
        let mut notices = Vec::new();
        match (drag, self.ghost.take()) {
            (Drag::Line { .. }, Some(line)) => {
                line.cells.cells().try_for_each(|cell| document.set_cell(cell, true))?
            }
            (Drag::Carry { rest: Some(rest), .. }, Some(clip)) => {
                notices = document.set_cells(rest.with(&clip.cells, Memory::default())?)?;
                document.end_change();
                self.select(clip, rest, self.is_selection_drawn(), document);
            }
            _ => {}
        }
        document.end_change();
        Ok(notices)
    }

    fn place(&mut self, document: &mut Document) -> Outcome {
        let Some((pattern, clip)) = self.held.take().and_then(|pattern| Some((pattern, self.ghost.take()?)))
        else {
            return Ok(Vec::new());
        };
        let (was_empty, was_running) = (document.cells.is_empty(), document.clock.is_running());
        let notices = self.put_down(clip, document.pattern().cells, false, document)?;
        if was_empty {
            document.adopt_notes(&pattern);
        }
        document.clock.set_running(was_running);
        Ok(notices)
    }

    /// Changes the ghost if there is one, or else the selected cells where they are.
    fn transform(
        &mut self,
        document: &mut Document,
        change: impl Fn(&Clip) -> Result<Clip, LimitError>,
    ) -> Outcome {
        match (&self.ghost, &self.drag) {
            (Some(ghost), None | Some(Drag::Carry { .. })) => self.ghost = Some(change(ghost)?),
            (None, None) => {
                if let Some((clip, rest)) = self.split(document)? {
                    return self.put_down(change(&clip)?, rest, self.is_selection_drawn(), document);
                }
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn is_selection_drawn(&self) -> bool {
        self.selection.as_ref().is_some_and(|selection| selection.is_drawn)
    }

    fn put_down(&mut self, clip: Clip, rest: CellSet, is_drawn: bool, document: &mut Document) -> Outcome {
        let notices = document.edit(rest.with(&clip.cells, Memory::default())?)?;
        self.select(clip, rest, is_drawn, document);
        Ok(notices)
    }

    fn select(&mut self, clip: Clip, rest: CellSet, is_drawn: bool, document: &mut Document) {
        let (revision, generation) = (document.editor.revision(), document.cells.generation());
        let apart = Some(Apart { revision, generation, selected: clip.cells, rest });
        self.selection = Some(Selection { area: clip.area, is_drawn, apart });
        document.clock.set_running(false);
    }
}
