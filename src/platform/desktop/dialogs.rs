//! The system's native dialogs for opening and saving files.

use std::{thread, time::Duration};

use crate::platform::{
    Instant,
    types::{FileDialogOptions, FileDialogResult},
};

/// `rfd` returns `None` both for Cancel and on a desktop with neither an XDG portal nor zenity. An answer
/// that comes faster than a person could cancel is taken to mean that there is no dialog.
const MIN_TIME_TO_CANCEL: Duration = Duration::from_millis(500);

/// Shows a file dialog without blocking, and calls `answer` on another thread when it closes.
pub fn ask_for_file(
    FileDialogOptions { title, folder, name, extensions, is_for_folder }: FileDialogOptions,
    parent: Option<&winit::window::Window>,
    answer: impl FnOnce(FileDialogResult) + Send + 'static,
) {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
    if let Some(parent) = parent {
        dialog = dialog.set_parent(parent);
    }
    thread::spawn(move || {
        let start = Instant::now();
        let picked = futures_lite::future::block_on(async {
            match name {
                // No filter is set, because it would append its first extension to one that the user typed.
                Some(name) => dialog.set_file_name(name).save_file().await,
                None if is_for_folder => dialog.pick_folder().await,
                // macOS has no menu of filters, so a filter would make all other files impossible to open.
                None if cfg!(target_os = "macos") || extensions.is_empty() => dialog.pick_file().await,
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
            Some(file) => FileDialogResult::Picked(file.path().to_owned()),
            None if start.elapsed() < MIN_TIME_TO_CANCEL => FileDialogResult::Unavailable,
            None => FileDialogResult::Cancelled,
        });
    });
}
