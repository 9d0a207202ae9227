//! Starting and ending another program, and finding where one is installed. A browser can do none of this.

use std::{
    env, io,
    path::PathBuf,
    process::{Child, Command},
};

use super::files;

/// The names under which Python 3 may be on the path, the likeliest first. On Windows, `python` may be a stub that
/// only opens a shop.
pub const PYTHONS: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

cfg_select! {
    unix => {
        /// Lets child processes inherit `pipe`, and returns the number by which they know it.
        pub fn share(pipe: &impl std::os::fd::AsFd) -> io::Result<String> {
            rustix::io::fcntl_setfd(pipe, rustix::io::FdFlags::empty())?;
            Ok(std::os::fd::AsRawFd::as_raw_fd(&pipe.as_fd()).to_string())
        }
    }
    windows => {
        /// Lets child processes inherit `pipe`, and returns the number by which they know it.
        pub fn share(pipe: &impl std::os::windows::io::AsRawHandle) -> io::Result<String> {
            use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
            let handle = pipe.as_raw_handle();
            #[expect(unsafe_code, reason = "the standard library shares only a child's standard streams")]
            // SAFETY: the borrow keeps the handle open, and the call changes only a flag on it.
            let is_shared = unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } != 0;
            is_shared.then(|| (handle as usize).to_string()).ok_or_else(io::Error::last_os_error)
        }
    }
    _ => {
        pub fn share<T>(_pipe: &T) -> io::Result<String> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

/// Returns whether a read of `pipe` would have to wait. Only Unix can tell.
pub fn is_known_empty(pipe: &io::PipeReader) -> bool {
    cfg_select! {
        unix => rustix::io::ioctl_fionread(pipe) == Ok(0),
        _ => {
            let _ = pipe;
            false
        }
    }
}

/// Separates the child from any terminal. On Unix it gets a process group of its own, and on Windows no console.
pub fn detach(command: &mut Command) {
    cfg_select! {
        unix => _ = std::os::unix::process::CommandExt::process_group(command, 0),
        windows => {
            use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
            std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
        }
        _ => _ = command,
    }
}

/// Kills `child`, and on Unix, if it was [detached](detach), the processes that it has started.
pub fn kill_with_children(child: &mut Child) {
    // Each of these fails only if there is nothing left to kill.
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )
    .ok();
    child.kill().ok();
}

/// Returns the folders whose names begin with `name`, in any case, in the places where programs are usually
/// installed or unpacked. Later versions come first.
pub fn usual_folders_of(name: &str) -> impl Iterator<Item = PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let personal = ["", "Applications", "Desktop", ".local/share"].map(|folder| home.join(folder));
    let shared = ["/Applications", "/usr/local/share", "/usr/share", "/opt"].map(PathBuf::from);
    let places = personal.into_iter().chain(env::var_os("ProgramFiles").map(PathBuf::from)).chain(shared);
    places.filter(|place| place.is_absolute()).flat_map(move |place| {
        let mut folders = files::list(&place);
        folders.retain(|folder| {
            folder.file_name().is_some_and(|own| own.to_string_lossy().to_lowercase().starts_with(name))
        });
        folders.sort_unstable_by(|a, b| b.cmp(a));
        folders
    })
}

/// Creates a temporary folder that only this user can read. It is removed when it is dropped.
pub fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("ninefold-").tempdir()
}
