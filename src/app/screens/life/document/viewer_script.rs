//! Follows the LifeViewer script of the open pattern in time: its speed, and where it pauses or starts again.
//! `view::following` moves the view as the script asks.

use bevy::prelude::*;

use super::{changes::Document, editor::Editor};
use crate::{
    app::{Phase, runtime::Notices, screens::life::simulation::Speed},
    life::ViewerScript,
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenScript>();
    app.add_systems(Update, (parse, stop_or_loop).chain().after(Phase::Apply).before(Phase::Present));
}

/// LifeViewer's speed, which is what an author saw whose script starts the pattern but names no speed.
const VIEWER_SPEED: u64 = 60;

/// The script of the pattern on screen, parsed.
#[derive(Resource, Default, Deref)]
pub struct OpenScript {
    #[deref]
    script: ViewerScript,
    /// The generation that the script counts from.
    pub first_generation: u128,
    revision: u64,
}

impl Document<'_> {
    /// Sets the pace that `script` asks for. The pace that an earlier script set does not outlive its pattern,
    /// unless the player has changed it since.
    pub(super) fn set_pace_from(&mut self, script: &ViewerScript) {
        let current = (self.clock.speed(), self.clock.step_size());
        let own =
            self.editor.own_pace.filter(|&(_, scripted)| scripted == current).map_or(current, |(own, _)| own);
        let speed =
            script.steps_per_second.or((script.starts || script.step.is_some()).then_some(VIEWER_SPEED));
        let scripted = speed.map(|speed| (Speed::new(speed), script.step.unwrap_or(1)));
        self.editor.own_pace = scripted.map(|scripted| (own, scripted));
        let (speed, step_size) = scripted.unwrap_or(own);
        self.clock.set_speed(speed);
        self.clock.set_step_size(step_size);
    }
}

fn parse(mut open: ResMut<OpenScript>, editor: Res<Editor>) {
    if open.revision != editor.revision {
        let first_generation =
            editor.start.script_frame.map_or(editor.start.generation, |frame| frame.generation);
        *open =
            OpenScript { script: editor.start.viewer_script(), first_generation, revision: editor.revision };
    }
}

fn stop_or_loop(script: Res<OpenScript>, mut document: Document, mut notices: ResMut<Notices>) {
    let (start, now) = (document.editor.start.generation, document.live.generation);
    // Going back to the start would throw away an edit that was made later.
    let applies =
        !document.editor.ignores_script_time && document.editor.history.origin().generation == start;
    let [stop, end] = [script.stops_at, script.loops_at]
        .map(|time| time.filter(|_| applies).map(|time| script.first_generation.saturating_add(time.into())));
    if document.clock.has_stopped {
        document.clock.has_stopped = false;
        if end == Some(now) {
            document.go_to(start);
            document.clock.set_running(true);
        } else {
            notices.confirm(&format!(
                "Paused at generation {}, as the pattern asks. Press Play to go on.",
                grouped(now)
            ));
        }
    }
    let next = [stop, end].into_iter().flatten().filter(|&time| time > document.live.generation).min();
    if document.clock.stops_at != next {
        document.clock.stops_at = next;
    }
}
