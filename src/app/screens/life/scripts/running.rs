//! The life of one run of a script: starting it, showing what it publishes, and taking its result.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, mpsc::Sender},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    command::RunScript,
    host::{Link, Mailbox, WindowHost},
};
use crate::{
    app::{
        ExitPhase, Phase,
        runtime::{
            Notices,
            job::{Job, Jobs, lock},
            pace::FramePacer,
            storage::Storage,
        },
        screens::life::{
            document::{DeferringReader, Document, MAX_TABS},
            editing::{CanvasPointer, EditCommand, InHand, LeftButton},
            files::{Purpose, RecentFiles},
            view::Following,
        },
        ui::{
            Stage,
            dialog::{self, Dialog},
        },
    },
    platform::{FileDialogOptions, Instant},
    script::{Camera, Console, Ending, Question, Scene, Script, StartError},
    wording::{self, one_line},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (start, follow).chain().after(Phase::Apply).before(Phase::Present));
    app.add_systems(Last, finish_on_exit.in_set(ExitPhase::Edits));
}

/// Python is killed within about a second of Stop. If the script's thread is still busy after this long, as when a
/// command is reading from a device, it is left behind, and the tabs become what it last published.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub struct RunningScript(Option<Run>);

struct Run {
    name: String,
    job: Job<Result<(Scene, Ending), StartError>>,
    mailbox: Arc<Mutex<Mailbox>>,
    lent: Scene,
    shown: Scene,
    /// The view as the last frame left it, for noticing that the player has moved it.
    camera: Camera,
    stopped_at: Option<Instant>,
}

/// The dialog for a script's question. Closing it drops `answer`, which tells the script that it was cancelled.
#[derive(Component)]
pub(super) struct QuestionDialog {
    pub script: String,
    pub question: Question,
    pub answer: Sender<String>,
}

/// The dialog that shows what a script printed, with any traceback.
#[derive(Component)]
pub(super) struct OutputDialog {
    pub title: String,
    pub text: String,
}

impl RunningScript {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the layers as the script last published them.
    pub fn scene(&self) -> Option<&Scene> {
        self.0.as_ref().map(|run| &run.shown)
    }

    pub(super) fn name_and_mailbox(&self) -> Option<(&str, MutexGuard<'_, Mailbox>)> {
        self.0.as_ref().map(|run| (&run.name[..], lock(&run.mailbox)))
    }

    pub(super) fn stop(&self) {
        self.0.as_ref().inspect(|run| run.job.cancel());
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.0.as_ref().is_some_and(|run| run.job.is_cancelled())
    }
}

/// What a script takes over while it runs.
#[derive(SystemParam)]
struct Canvas<'w, 's> {
    document: Document<'w>,
    in_hand: ResMut<'w, InHand>,
    pointer: ResMut<'w, CanvasPointer>,
    following: ResMut<'w, Following>,
    notices: ResMut<'w, Notices>,
    stage: Res<'w, Stage>,
    commands: Commands<'w, 's>,
}

fn start(
    mut requests: DeferringReader<RunScript>,
    mut running: ResMut<RunningScript>,
    mut canvas: Canvas,
    mut recent: ResMut<RecentFiles>,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    let Some(RunScript(path)) = requests.next(&mut canvas.document.editor) else { return };
    let state = canvas.pointer.state_under(canvas.document.live().rule.family);
    let lent = canvas.document.lend_to_script(canvas.in_hand.selected_area(), state);
    canvas.following.stop();
    canvas.notices.forget_explanation();
    canvas.show_selection(&lent);
    recent.script = std::path::absolute(&path).ok();

    let mailbox = Arc::new(Mutex::new(Mailbox { view_size: canvas.size(), ..default() }));
    let (link, scene) = (Link { mailbox: Arc::clone(&mailbox), waker: jobs.waker.clone() }, lent.clone());
    let (name, data) = (name_of(&path), storage.folders.as_ref().map(|folders| folders.data.clone()));
    let job = jobs.start(async move |progress| {
        let (output, console) = io::pipe()?;
        let output_ended = link.clone().collect_output(output);
        let script = Script { path, console: Console::Captured(console), data, max_layers: MAX_TABS };
        let result = script.run(scene, &mut WindowHost::new(link, (**progress).clone()), progress);
        // The wait has a limit because a process that the script has left running holds the pipe open.
        output_ended.recv_timeout(Duration::from_millis(200)).ok();
        result
    });
    let camera = canvas.document.viewpoint.camera();
    running.0 = Some(Run { name, job, mailbox, shown: lent.clone(), lent, camera, stopped_at: None });
}

pub(super) fn name_of(path: &Path) -> String {
    one_line(&wording::file_name(path))
}

fn follow(
    mut running: ResMut<RunningScript>,
    mut canvas: Canvas,
    mut pace: ResMut<FramePacer>,
    dialogs: Query<(), With<Dialog>>,
) {
    let Some(run) = &mut running.0 else { return };
    if run.job.is_cancelled() {
        run.stopped_at.get_or_insert_with(Instant::now);
    }
    canvas.exchange_with(run);
    // A cancelled file dialog reaches the script only when the messages that carry its sender have expired.
    if run.stopped_at.is_some() || (lock(&run.mailbox).is_asking && dialogs.is_empty()) {
        pace.request_slow_frames();
    }
    let is_over =
        |run: &mut Run| run.job.is_over() || run.stopped_at.is_some_and(|time| time.elapsed() > PATIENCE);
    if let Some(run) = running.0.take_if(is_over) {
        canvas.finish(run);
        pace.request_frames();
    }
}

fn finish_on_exit(mut running: ResMut<RunningScript>, mut canvas: Canvas) {
    if let Some(run) = running.0.take() {
        run.job.cancel();
        run.job.wait_for(PATIENCE);
        canvas.finish(run);
    }
}

impl Canvas<'_, '_> {
    fn size(&self) -> [u32; 2] {
        self.stage.rect.size().as_uvec2().into()
    }

    fn show_selection(&mut self, scene: &Scene) {
        *self.in_hand = scene.tabs[scene.current].selection.map_or(InHand::Nothing, InHand::Area);
    }

    /// Shows what is in the mailbox, and leaves the view and the pointer there.
    fn exchange_with(&mut self, run: &mut Run) {
        let (mut mailbox, viewpoint) = (lock(&run.mailbox), &mut self.document.viewpoint);
        if let Some(camera) = mailbox.camera_from_script.take() {
            viewpoint.aim(camera);
        } else if viewpoint.camera() != run.camera {
            mailbox.camera_from_user = Some(viewpoint.camera());
        }
        (run.camera, mailbox.pointed) = (viewpoint.camera(), self.pointer.pointed(&viewpoint.view));
        (mailbox.view_size, mailbox.is_unread) = (self.size(), false);
        self.pointer.left_button =
            if mailbox.events.is_some() { LeftButton::IsForScript } else { LeftButton::Pans };
        if let Some(scene) = mailbox.scene.take() {
            self.document.show_for_script(&scene.tabs[scene.current].pattern);
            self.show_selection(&scene);
            run.shown = scene;
        }
        match mailbox.question.take() {
            Some((Question::Path { title, folder, name, is_folder }, answer)) => {
                let title = one_line(&title);
                let options =
                    FileDialogOptions { title, folder, name, extensions: &[], is_for_folder: is_folder };
                self.commands.write_message(Purpose::ForScript(options, answer));
            }
            Some((question, answer)) => {
                dialog::open(
                    &mut self.commands,
                    QuestionDialog { script: run.name.clone(), question, answer },
                );
            }
            None => {}
        }
    }

    fn finish(&mut self, Run { name, job, mailbox, lent, shown, .. }: Run) {
        let (mut left, ending) = match job.take() {
            Some(Ok((scene, ending))) => (scene, Ok(ending)),
            Some(Err(error)) => (lent.clone(), Err(error)),
            None => (shown, Ok(Ending::Stopped)),
        };
        let Mailbox { message, output, camera_from_user, .. } = std::mem::take(&mut *lock(&mailbox));
        let tab = &mut left.tabs[left.current];
        tab.camera = camera_from_user.unwrap_or(tab.camera);
        // The selection is made by a command, because `editing` drops what is in hand when the pattern changes.
        (*self.in_hand, self.pointer.left_button) = (InHand::Nothing, LeftButton::UsesTool);
        if let Some(area) = tab.selection {
            self.commands.write_message(EditCommand::SetArea { area, carries: false });
        }
        self.document.take_from_script(&lent, &left);

        dialog::close(&mut self.commands);
        let text = String::from_utf8_lossy(&output).trim_end().to_owned();
        let title =
            if matches!(ending, Ok(Ending::Raised)) { format!("{name} failed") } else { name.clone() };
        match ending {
            Ok(Ending::Finished) if !message.is_empty() => self.notices.explain(&[message]),
            Ok(Ending::Finished) => self.notices.confirm(&format!("{name} has finished.")),
            Ok(Ending::Stopped) => self.notices.confirm(&format!("{name} was stopped.")),
            Ok(Ending::Raised) if !text.is_empty() => {}
            Ok(Ending::Raised) => self.notices.report(&format!("{name} failed.")),
            Ok(Ending::Died(status)) => self.notices.report(&format!("{name} ended early, with {status}.")),
            Err(error) => self.notices.report(&format!("Could not run {name}: {error}.")),
        }
        if !text.is_empty() {
            dialog::open(&mut self.commands, OutputDialog { title, text });
        }
    }
}
