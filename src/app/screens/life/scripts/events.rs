//! The keyboard and the mouse while a script runs. A script that has called `getevent` gets them, in Golly's words.
//! Otherwise they only move the view. `Esc` always stops the script, and Quit always works.

use bevy::{
    ecs::message::MessageCursor,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::egui;

use super::running::RunningScript;
use crate::app::{
    Phase,
    input::{Contact, Gesture, KeyPress, ReadKeyboard},
    screens::{
        common::shell::ShellCommand,
        life::{document::Viewpoint, view::ViewCommand},
    },
    ui::{
        Gui, Keymap, Stage,
        dialog::{self, Dialog},
        keys::Chord,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_keys.after(ReadKeyboard).before(Phase::Input));
    app.add_systems(Update, report_events.in_set(Phase::Input));
}

/// A script that has stopped reading its events does not get any beyond this many.
const MAX_WAITING_EVENTS: usize = 1000;

/// Keeps key presses from the other commands, which would wait and then all act when the script ends.
fn take_keys(
    running: Res<RunningScript>,
    mut presses: ResMut<Messages<KeyPress>>,
    mut cursor: Local<MessageCursor<KeyPress>>,
    keymap: Res<Keymap>,
    dialogs: Query<(), With<Dialog>>,
    mut commands: Commands,
) {
    let chords: Vec<_> = cursor.read(&presses).map(|press| press.chord).collect();
    let Some((_, mailbox)) = running.name_and_mailbox() else { return };
    presses.clear();
    for chord in chords {
        let is_quit = keymap.binding_for(chord).is_some_and(|binding| ShellCommand::Quit == binding.command);
        match (chord, keymap.binding_for::<ViewCommand>(chord)) {
            (Chord::Key(egui::Key::Escape), _) if dialogs.is_empty() => running.stop(),
            (Chord::Key(egui::Key::Escape), _) => dialog::close(&mut commands),
            _ if is_quit => _ = commands.write_message(ShellCommand::Quit),
            (_, Some(binding)) if dialogs.is_empty() && mailbox.events.is_none() => {
                commands.write_message(binding.command);
            }
            _ => {}
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn report_events(
    running: Res<RunningScript>,
    mut keys: MessageReader<KeyboardInput>,
    mut gestures: MessageReader<Gesture>,
    mut position: Local<Vec2>,
    mut pressed: Local<Vec<Contact>>,
    held: Res<ButtonInput<KeyCode>>,
    viewpoint: Res<Viewpoint>,
    stage: Res<Stage>,
    gui: Res<Gui>,
) {
    let is_running = running.is_running();
    let keys = keys.read().filter(|_| is_running && !gui.has_dialog());
    let mut events: Vec<_> = keys.filter_map(|input| key_event(input, &held)).collect();
    for &gesture in gestures.read() {
        match gesture {
            Gesture::Move(to) => *position = to,
            Gesture::Press(contact) if is_running && stage.owns(&gui, *position) => {
                let cell = viewpoint.view.cell_at(*position - stage.rect.center());
                events.push(format!(
                    "click {} {} {} {}",
                    cell.x,
                    cell.y,
                    button(contact),
                    modifiers(&held, true)
                ));
                pressed.push(contact);
            }
            Gesture::Release(contact) if pressed.contains(&contact) => {
                pressed.retain(|&other| other != contact);
                events.push(format!("mup {}", button(contact)));
            }
            Gesture::View { zoom, at, .. }
                if is_running && (zoom - 1.0).abs() > 0.01 && stage.owns(&gui, at) =>
            {
                let IVec2 { x, y } = (at - stage.rect.min).as_ivec2();
                events.push(format!("{} {x} {y}", if zoom > 1.0 { "zoomin" } else { "zoomout" }));
            }
            _ => {}
        }
    }
    if let Some((_, mut mailbox)) = running.name_and_mailbox()
        && let Some(waiting) = &mut mailbox.events
    {
        waiting.extend(events);
        waiting.truncate(MAX_WAITING_EVENTS);
    }
}

fn button(contact: Contact) -> &'static str {
    match contact {
        Contact::Mouse(MouseButton::Right) => "right",
        Contact::Mouse(MouseButton::Middle) => "middle",
        _ => "left",
    }
}

fn key_event(input: &KeyboardInput, held: &ButtonInput<KeyCode>) -> Option<String> {
    let name = match &input.logical_key {
        Key::Character(text) if &text[..] == " " => "space".to_owned(),
        Key::Character(text) if text.len() == 1 => text.to_lowercase(),
        Key::Enter => "return".to_owned(),
        Key::Backspace => "delete".to_owned(),
        // Golly's other names are those of these keys in lower case.
        other => {
            const NAMED: [&str; 13] = [
                "space", "home", "end", "pageup", "pagedown", "help", "insert", "delete", "tab", "left",
                "right", "up", "down",
            ];
            let name = format!("{other:?}").to_lowercase().replace("arrow", "");
            let is_function_key = name.strip_prefix('f').is_some_and(|number| number.parse::<u8>().is_ok());
            (is_function_key || NAMED.contains(&&name[..])).then_some(name)?
        }
    };
    // A symbol already shows whether Shift was held.
    let counts_shift = name.starts_with(|first: char| first.is_ascii_alphabetic());
    Some(if input.state.is_pressed() {
        format!("key {name} {}", modifiers(held, counts_shift))
    } else {
        format!("kup {name}")
    })
}

fn modifiers(held: &ButtonInput<KeyCode>, counts_shift: bool) -> String {
    use KeyCode::{
        AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight,
    };
    let all = [
        ("alt", [AltLeft, AltRight]),
        ("cmd", [SuperLeft, SuperRight]),
        ("ctrl", [ControlLeft, ControlRight]),
        ("shift", [ShiftLeft, ShiftRight]),
    ];
    // A quick chord can begin and end within one frame.
    let is_held = |keys: [KeyCode; 2]| held.any_pressed(keys) || held.any_just_released(keys);
    let held = all.into_iter().filter(|&(name, keys)| is_held(keys) && (counts_shift || name != "shift"));
    let names: String = held.map(|(name, _)| name).collect();
    if names.is_empty() { "none".to_owned() } else { names }
}
