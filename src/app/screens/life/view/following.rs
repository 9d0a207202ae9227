//! Follow, which moves the view to keep up with the pattern or a selected spaceship. It starts by itself
//! when a spaceship is opened, or a pattern whose script asks for it.

use bevy::{math::DVec2, prelude::*};

use crate::{
    app::{
        drawing::cells::View,
        runtime::pace::FramePacer,
        screens::life::{
            document::{Editor, OpenScript, Viewpoint},
            simulation::LiveCells,
        },
        ui::{Settings, Stage},
    },
    life::{
        Pattern,
        analysis::{self, Motion},
        cell_set::CellSet,
        tiling::PictureArea,
    },
};

/// The time constant of the exponential easing with which the view approaches its goal.
const EASE_SECONDS: f64 = 0.35;

#[derive(Resource, Default)]
pub struct Following(Option<Followed>);

struct Followed {
    /// The identity of the pattern. Following stops when another one is opened.
    identity: u64,
    /// `None` follows the middle of all the cells.
    course: Option<Heading>,
    /// The largest scale at which all the cells were last in view.
    fitting_scale: f64,
    /// The generation on the last frame, and whether the view had then reached its goal.
    last_frame: (u128, bool),
    /// If the player did not ask to follow: the cells as they were opened. Editing them ends the following,
    /// and the view is left alone while they stand still.
    unasked: Option<CellSet>,
}

/// The path of a periodic object. Following its average velocity keeps the view from shaking as the object
/// changes shape.
#[derive(Clone, Copy)]
struct Heading {
    area: PictureArea,
    generation: u128,
    /// In cells per generation.
    velocity: DVec2,
    /// `None` if the path comes from a script.
    motion: Option<Motion>,
}

impl Following {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn motion(&self) -> Option<Motion> {
        self.0.as_ref()?.course?.motion
    }

    pub fn stop(&mut self) {
        self.0 = None;
    }

    /// Follows `subject` if it is small and repeats, and otherwise the whole of the pattern `identity`.
    pub fn start(&mut self, subject: &Pattern, identity: u64) {
        self.start_on(Heading::of(subject), identity);
    }

    fn start_on(&mut self, course: Option<Heading>, identity: u64) -> &mut Followed {
        self.0.insert(Followed {
            identity,
            course,
            fitting_scale: f64::INFINITY,
            last_frame: (0, false),
            unasked: None,
        })
    }
}

impl Heading {
    fn of(subject: &Pattern) -> Option<Self> {
        let motion = analysis::motion_of(subject)?;
        let area = subject.rule.tiling().frame_of(&subject.cells)?;
        Some(Self {
            area,
            generation: subject.generation,
            velocity: motion.velocity().into(),
            motion: Some(motion),
        })
    }
}

/// Starts following a pattern that has just been opened, if it would otherwise leave the view.
pub fn follow_if_opened(
    mut following: ResMut<Following>,
    mut viewpoint: ResMut<Viewpoint>,
    editor: Res<Editor>,
    script: Res<OpenScript>,
) {
    if !viewpoint.take_opening() {
        return;
    }
    let start = editor.history().origin();
    let course = match script.track {
        _ if script.keeps_fitting => None,
        Some(velocity) => {
            let area = viewpoint.view.picture_area(Vec2::ONE);
            Some(Heading {
                area,
                generation: script.first_generation,
                velocity: velocity.into(),
                motion: None,
            })
        }
        None if script.centre.is_some() || start.rule.grid.is_some() => return,
        None if let Some(ship) = Heading::of(start).filter(|course| course.velocity != DVec2::ZERO) => {
            Some(ship)
        }
        None => return,
    };
    following.start_on(course, editor.identity()).unasked = Some(start.cells.clone());
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
pub fn follow(
    mut following: ResMut<Following>,
    mut viewpoint: ResMut<Viewpoint>,
    cells: Res<LiveCells>,
    editor: Res<Editor>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut pace: ResMut<FramePacer>,
) {
    let is_edited = |cells: &CellSet| !cells.is_clone_of(&editor.history().origin().cells);
    following.0.take_if(|target| {
        target.identity != editor.identity() || target.unasked.as_ref().is_some_and(is_edited)
    });
    // The view holds still during an edit, so that cells are drawn where the player aims.
    let Some(target) = following.0.as_mut().filter(|_| !editor.is_in_change()) else {
        return;
    };
    let (now, (before, had_arrived)) = (cells.generation(), target.last_frame);
    if target.unasked.is_some() && now == before && had_arrived {
        return;
    }
    let (view, size) = (&mut viewpoint.view, stage.rect.size());
    // On a bounded grid, a straight course would lead off the edge.
    let course = target.course.filter(|_| cells.rule.grid.is_none());
    let goal = if let Some(Heading { area, generation, velocity, .. }) = course {
        // Jump back with the cells, so that a loop has no seam.
        *view = view.moved(-velocity * before.saturating_sub(now) as f64);
        let elapsed = now.wrapping_sub(generation) as i128 as f64;
        View::framing(area, view.tiling, size, view.scale()).moved(velocity * elapsed)
    } else {
        let Some(bounds) = cells.bounds() else { return };
        let goal = View::fitting(bounds, view.tiling, size, View::MAX_SCALE);
        // Zoom out as the pattern grows, unless the player has chosen to zoom in on a part of it.
        if goal.scale() < view.scale() && view.scale() <= target.fitting_scale * 1.001 {
            view.zoom(goal.scale() / view.scale(), Vec2::ZERO);
        }
        target.fitting_scale = goal.scale();
        goal
    };
    let share =
        if settings.reduced_motion { 1.0 } else { 1.0 - (-time.delta_secs_f64() / EASE_SECONDS).exp() };
    let has_arrived = view.approach(&goal, share, f64::from(size.min_element()) / 4.0);
    target.last_frame = (now, has_arrived);
    if !has_arrived {
        pace.request_frames();
    }
}
