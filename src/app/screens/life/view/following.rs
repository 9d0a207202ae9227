//! Follow, which moves the view to keep up with the pattern or a selected spaceship. It starts by itself
//! when a spaceship is opened, or a pattern whose script asks for it.

use bevy::{math::DVec2, prelude::*};

use crate::{
    app::{
        runtime::{
            job::{Job, Jobs},
            pace::FramePacer,
        },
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
        view::View,
    },
};

/// The time constant of the exponential easing with which the view approaches its goal.
const EASE_SECONDS: f64 = 0.35;

#[derive(Resource, Default)]
pub struct Following {
    target: Option<Followed>,
    /// A search for the motion of a pattern that has just been opened, with that pattern's revision.
    search: Option<(Job<Option<Motion>>, u64)>,
}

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
        self.target.is_some()
    }

    pub fn motion(&self) -> Option<Motion> {
        self.target.as_ref()?.course?.motion
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// Follows `subject` if it is small and repeats, and otherwise the whole of the pattern `identity`.
    pub fn start(&mut self, subject: &Pattern, identity: u64) {
        self.start_on(analysis::motion_of(subject).and_then(|motion| Heading::of(subject, motion)), identity);
    }

    fn start_on(&mut self, course: Option<Heading>, identity: u64) -> &mut Followed {
        self.target.insert(Followed {
            identity,
            course,
            fitting_scale: f64::INFINITY,
            last_frame: (0, false),
            unasked: None,
        })
    }
}

impl Heading {
    fn of(subject: &Pattern, motion: Motion) -> Option<Self> {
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
    jobs: Res<Jobs>,
) {
    let start = editor.history().origin();
    let ship = |motion: Motion| Heading::of(start, motion).filter(|_| motion.moves());
    following.search.take_if(|(_, revision)| *revision != editor.revision());
    let course = if !viewpoint.take_opening() {
        let found =
            following.search.take_if(|(job, _)| job.is_over()).and_then(|(job, _)| ship(job.take()??));
        let Some(found) = found else { return };
        Some(found)
    } else if script.keeps_fitting {
        None
    } else if let Some(velocity) = script.track {
        let area = viewpoint.view.picture_area(Vec2::ONE);
        Some(Heading { area, generation: script.first_generation, velocity: velocity.into(), motion: None })
    } else if script.centre.is_some() || start.rule.grid.is_some() || start.is_blank() {
        return;
    } else if let Some(motion) = analysis::motion_of(start) {
        let Some(ship) = ship(motion) else { return };
        Some(ship)
    } else {
        let pattern = start.clone();
        following.search =
            Some((jobs.start(async move |_| analysis::search_motion(pattern).await), editor.revision()));
        return;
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
    following.target.take_if(|target| {
        target.identity != editor.identity() || target.unasked.as_ref().is_some_and(is_edited)
    });
    // The view holds still during an edit, so that cells are drawn where the player aims.
    let Some(target) = following.target.as_mut().filter(|_| !editor.is_in_change()) else {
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
