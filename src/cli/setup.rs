//! `ninefold completions` and `ninefold desktop-entry`: integrating the program with a shell and a desktop.

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
    process::Command,
};

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use ninefold::internal::{
    platform::{self, files},
    wording,
};

use super::Failure;

#[derive(Args)]
pub struct CompletionsArguments {
    /// The shell to write them for
    shell: Shell,
}

#[derive(Args)]
pub struct DesktopEntryArguments {
    /// Put it, with the icon and the file types, where the desktop looks for it
    #[arg(long)]
    install: bool,
}

pub fn completions(arguments: &CompletionsArguments) -> Result<(), Failure> {
    // `clap_complete` panics on a closed pipe, so the script goes through a buffer.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "ninefold", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn desktop_entry(arguments: &DesktopEntryArguments) -> Result<(), Failure> {
    // A desktop's PATH seldom includes Cargo's folder, so the entry names the program by its full path.
    let program =
        env::current_exe().ok().and_then(|path| exec_word(&path)).unwrap_or_else(|| "ninefold".to_owned());
    let entry =
        include_str!("../../assets/ninefold.desktop").replace("Exec=ninefold", &format!("Exec={program}"));
    if !arguments.install {
        return Ok(io::stdout().write_all(entry.as_bytes())?);
    }
    let data = platform::desktop_data_folder()
        .ok_or_else(|| Failure::about("--install", "this system has no folder for desktop entries"))?;
    for (folder, name, contents) in [
        ("icons/hicolor/scalable/apps", "ninefold.svg", include_str!("../../assets/sprites/source/icon.svg")),
        ("mime/packages", "ninefold.xml", include_str!("../../assets/ninefold.xml")),
        ("applications", "ninefold.desktop", &entry),
    ] {
        let folder = data.join(folder);
        let path = folder.join(name);
        fs::create_dir_all(&folder)
            .and_then(|()| files::replace(&path, |file| file.write_all(contents.as_bytes())))
            .map_err(|error| Failure::about(path.display(), wording::io_error(&error)))?;
        writeln!(io::stdout(), "Wrote {}", wording::one_line(&path.display().to_string()))?;
    }
    // If these tools are missing the entry still works, but file types are not associated with it.
    for (program, folder) in [("update-mime-database", "mime"), ("update-desktop-database", "applications")] {
        Command::new(program).arg(data.join(folder)).output().ok();
    }
    Ok(())
}

/// Quotes `path` as one word of an `Exec` line. The desktop unescapes that line twice, so backslashes are
/// doubled.
fn exec_word(path: &Path) -> Option<String> {
    let escaped = |c: char| match c {
        '"' | '`' | '$' => format!(r"\\{c}"),
        '\\' => r"\\\\".to_owned(),
        '%' => "%%".to_owned(),
        _ => c.to_string(),
    };
    let text = path.to_str().filter(|text| !text.contains(char::is_control))?;
    Some(format!("\"{}\"", text.chars().map(escaped).collect::<String>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_whatever_is_in_it() {
        assert_eq!(exec_word(Path::new(r#"/a b/$x"%\y"#)).unwrap(), r#""/a b/\\$x\\"%%\\\\y""#);
        assert_eq!(exec_word(Path::new("/a\nExec=b")), None);
    }
}
