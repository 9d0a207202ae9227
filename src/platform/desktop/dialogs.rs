//! The system's dialogs for opening and saving.

use std::{thread, time::Duration};

use crate::platform::{
    Instant,
    types::{FileAnswer, FileQuestion},
};

/// `rfd` gives the same answer for Cancel as for a desktop with no portal and no zenity. Nobody cancels this soon.
const TOO_SOON: Duration = Duration::from_millis(500);

/// Returns at once, and calls `answer` on another thread.
pub fn ask_for_file(
    FileQuestion { title, folder, name, extensions, is_for_folder }: FileQuestion,
    parent: Option<&winit::window::Window>,
    answer: impl FnOnce(FileAnswer) + Send + 'static,
) {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
    if let Some(parent) = parent {
        dialog = dialog.set_parent(parent);
    }
    thread::spawn(move || {
        let start = Instant::now();
        let picked = futures_lite::future::block_on(async {
            match name {
                // A list of types would add its first extension to one that was typed.
                Some(name) => dialog.set_file_name(name).save_file().await,
                None if is_for_folder => dialog.pick_folder().await,
                // macOS has no list to choose from, and would refuse every other file.
                None if cfg!(target_os = "macos") => dialog.pick_file().await,
                None => {
                    dialog
                        .add_filter("Files that Ninefold reads", extensions)
                        .add_filter("All files", &["*"])
                        .pick_file()
                        .await
                }
            }
        });
        answer(match picked {
            Some(file) => FileAnswer::Picked(file.path().to_owned()),
            None if start.elapsed() < TOO_SOON => FileAnswer::Unavailable,
            None => FileAnswer::Cancelled,
        });
    });
}
