//! Opens a haul file in the gallery. It is only shown: its finds are not added to the player's own.

use bevy::prelude::*;

use crate::{
    app::{
        Phase, Screen,
        runtime::{
            Notices,
            job::{Job, Jobs},
        },
        screens::life::files::{Picked, Purpose},
    },
    life::analysis::hunt::{HaulError, Hauls},
    platform::files,
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<HaulFile>().add_message::<ShowHaul>();
    app.add_systems(Update, open.after(Phase::Apply).before(Phase::Present));
}

/// Asks for the gallery to be opened, because a haul file is in it.
#[derive(Message)]
pub struct ShowHaul;

#[derive(Resource, Default)]
pub struct HaulFile {
    job: Option<Job<(String, Result<Hauls, HaulError>)>>,
    /// The name of the file that the gallery shows in place of the player's finds, and its hauls.
    pub shown: Option<(String, Hauls)>,
}

fn open(
    mut picks: MessageReader<Picked>,
    mut file: ResMut<HaulFile>,
    mut notices: ResMut<Notices>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
    jobs: Res<Jobs>,
) {
    if let Some(picked) = picks.read().filter(|picked| matches!(picked.purpose, Purpose::OpenHaul)).last() {
        let path = picked.path.clone();
        let job = jobs.start(async move |_| {
            let hauls = files::open(&path).map_err(HaulError::Open).and_then(|(input, _)| Hauls::read(input));
            (wording::file_name(&path), hauls)
        });
        jobs.show_if_slow(&job, "Reading the haul…");
        file.job = Some(job);
    }
    match Job::collect(&mut file.job) {
        Some((name, Ok(hauls))) if hauls.iter().next().is_none() => {
            notices.report(&format!("{name} has no soups."))
        }
        Some((name, Ok(hauls))) => {
            file.shown = Some((name, hauls));
            NextState::set_if_neq(&mut next_screen, Screen::Life);
            commands.write_message(ShowHaul);
        }
        Some((name, Err(error))) => notices.report(&format!("Could not open {name}: {error}.")),
        None => {}
    }
}
