//! Talking to the user: messages, questions and events. Also the commands that have no meaning here.

use std::path::PathBuf;

use super::viewing::press_key;
use crate::script::{
    arguments::{Arguments, Reply, reply},
    error::{Error, Result},
    host::Question,
    session::{Command, Session},
};

pub const COMMANDS: &[Command] = &[
    ("show", show),
    ("error", show),
    ("exit", |session, arguments| {
        let message = arguments.or::<String>("")?;
        if !message.is_empty() {
            session.host.show(&message);
        }
        Err(Error::Ended)
    }),
    ("note", note),
    ("warn", note),
    ("query", query),
    ("getstring", |session, arguments| {
        let (prompt, initial, title) = (arguments.next()?, arguments.or("")?, arguments.or("")?);
        reply(ask(session, Question::Text { title, prompt, initial })?.ok_or(Error::Ended)?)
    }),
    ("opendialog", |session, arguments| ask_for_path(session, arguments, false)),
    ("savedialog", |session, arguments| ask_for_path(session, arguments, true)),
    ("getevent", |session, arguments| {
        if arguments.or(true)? {
            return reply(session.host.next_event().unwrap_or_default());
        }
        session.host.stop_listening();
        reply("")
    }),
    // The wheel and the right button move the view whether or not they are passed on, so only keys matter.
    ("doevent", |session, arguments| {
        let event: String = arguments.next()?;
        let key = event.strip_prefix("key ").and_then(|rest| rest.strip_suffix(" none"));
        press_key(session, key.unwrap_or_default()).and_then(reply)
    }),
    ("getkey", |session, _| {
        reply(session.host.next_event().and_then(|event| typed(&event)).map_or(String::new(), String::from))
    }),
    ("dokey", |session, arguments| {
        let key: String = arguments.next()?;
        let name =
            CONTROL_KEYS.iter().find(|(_, code)| key.starts_with(*code)).map_or(&key[..], |(name, _)| name);
        press_key(session, name).and_then(reply)
    }),
    // Stop always works, and the window's title follows the layer's name.
    ("check", ignore),
    ("settitle", ignore),
    ("help", |session, arguments| {
        session.host.show(&format!("See {}", arguments.next::<String>()?));
        reply(())
    }),
    ("overlay", unsupported),
    ("ovtable", unsupported),
    ("sound", unsupported),
];

/// The characters that the retired `getkey` and `dokey` use for keys that have names.
const CONTROL_KEYS: [(&str, char); 8] = [
    ("delete", '\x08'),
    ("tab", '\t'),
    ("return", '\r'),
    ("left", '\x1c'),
    ("right", '\x1d'),
    ("up", '\x1e'),
    ("down", '\x1f'),
    ("space", ' '),
];

/// Returns the character that `event` types, if it is a key press.
fn typed(event: &str) -> Option<char> {
    let (name, modifiers) = event.strip_prefix("key ")?.split_once(' ')?;
    let named = CONTROL_KEYS.iter().find(|(known, _)| *known == name).map(|&(_, code)| code);
    let letter = named.or(name.parse().ok())?;
    Some(if modifiers == "shift" { letter.to_ascii_uppercase() } else { letter })
}

fn ignore(_: &mut Session, arguments: &mut Arguments) -> Reply {
    arguments.0.next();
    reply(())
}

fn unsupported(_: &mut Session, _: &mut Arguments) -> Reply {
    Err(Error::refused("Ninefold has neither Golly's overlay nor its sound"))
}

fn show(session: &mut Session, arguments: &mut Arguments) -> Reply {
    session.host.show(&arguments.next::<String>()?);
    reply(())
}

/// Asks with the pattern in view, since a question is usually about it.
fn ask(session: &mut Session, question: Question) -> Result<Option<String>> {
    session.update()?;
    session.host.ask(question).map_err(Error::Refused)
}

fn note(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (text, can_cancel) = (arguments.next()?, arguments.or(true)?);
    let answer = ask(session, Question::Choice { text, buttons: vec!["OK".to_owned()] })?;
    if answer.is_none() && can_cancel { Err(Error::Ended) } else { reply(()) }
}

/// Replies with the label of the button that was pressed. A dialog that is closed counts as the last.
fn query(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let text = format!("{}\n{}", arguments.next::<String>()?, arguments.next::<String>()?);
    let mut buttons = vec![arguments.or("Yes")?, arguments.or("No")?, arguments.or("Cancel")?];
    buttons.retain(|label: &String| !label.is_empty());
    let last = buttons.last().cloned();
    reply(ask(session, Question::Choice { text, buttons })?.or(last))
}

/// Every file is offered, whichever types the script names. A cancelled dialog gives an empty path.
fn ask_for_path(session: &mut Session, arguments: &mut Arguments, is_for_saving: bool) -> Reply {
    let (title, types) = (arguments.or("Choose a file")?, arguments.or::<String>("")?);
    let (folder, name) = (session.folders.script.join(arguments.or::<PathBuf>("")?), arguments.or("")?);
    // For opening, the last argument says that the file must exist. For saving, it would skip the warning
    // about replacing a file, which is kept.
    let must_exist = arguments.or(true)? && !is_for_saving;
    let is_folder = types == "dir";
    let question =
        Question::Path { title, folder, name: (!must_exist && !is_folder).then_some(name), is_folder };
    let path = ask(session, question)?.unwrap_or_default();
    let needs_separator = is_folder && !path.is_empty() && !path.ends_with(std::path::MAIN_SEPARATOR);
    reply(path + if needs_separator { std::path::MAIN_SEPARATOR_STR } else { "" })
}
