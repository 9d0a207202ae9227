//! Follow, which moves the view to keep up with the pattern or a selected spaceship.

use bevy::{math::DVec2, prelude::*};

use crate::{
    app::{
        drawing::cells::View,
        runtime::pace::FramePacer,
        screens::life::{
            document::{Editor, Viewpoint},
            simulation::LiveCells,
        },
        ui::{Settings, Stage},
    },
    life::{
        Bounds, Pattern,
        analysis::{self, Motion},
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
}

/// The path of a periodic object. Following its average velocity keeps the view from shaking as the object
/// changes shape.
#[derive(Clone, Copy)]
struct Heading {
    area: Bounds,
    generation: u128,
    motion: Motion,
}

impl Following {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn motion(&self) -> Option<Motion> {
        Some(self.0.as_ref()?.course.as_ref()?.motion)
    }

    pub fn stop(&mut self) {
        self.0 = None;
    }

    /// Follows `subject` if it is small and repeats, and otherwise the whole of the pattern `identity`.
    pub fn start(&mut self, subject: &Pattern, identity: u64) {
        let area = subject.cells.bounds().ok().flatten();
        let course = area.zip(analysis::motion_of(subject));
        let course = course.map(|(area, motion)| Heading { area, generation: subject.generation, motion });
        self.0 = Some(Followed { identity, course, fitting_scale: f64::INFINITY });
    }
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
    following.0.take_if(|target| target.identity != editor.identity());
    // The view holds still during an edit, so that cells are drawn where the player aims.
    let Some(target) = following.0.as_mut().filter(|_| !editor.is_in_change()) else {
        return;
    };
    let (view, size) = (&mut viewpoint.view, stage.rect.size());
    // On a bounded grid, a straight course would lead off the edge.
    let course = target.course.filter(|_| cells.rule.grid.is_none());
    let goal = if let Some(Heading { area, generation, motion }) = course {
        let elapsed = cells.generation().wrapping_sub(generation) as i128 as f64;
        View::fitting(area, size, view.scale()).moved(DVec2::from(motion.velocity()) * elapsed)
    } else {
        let Some(bounds) = cells.bounds() else { return };
        let goal = View::fitting(bounds, size, View::MAX_SCALE);
        // Zoom out as the pattern grows, unless the player has chosen to zoom in on a part of it.
        if goal.scale() < view.scale() && view.scale() <= target.fitting_scale * 1.001 {
            view.zoom(goal.scale() / view.scale(), Vec2::ZERO);
        }
        target.fitting_scale = goal.scale();
        goal
    };
    let share =
        if settings.reduced_motion { 1.0 } else { 1.0 - (-time.delta_secs_f64() / EASE_SECONDS).exp() };
    if !view.approach(&goal, share, f64::from(size.min_element()) / 4.0) {
        pace.request_frames();
    }
}
