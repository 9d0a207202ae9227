//! Serves copied text as the owner of the X11 `CLIPBOARD` selection.
//!
//! Golly pastes text only if it is offered as the legacy `STRING` target, which arboard 3.7 (used by
//! `bevy_egui`) does not offer. This module can be deleted once arboard does.

use std::{error::Error, thread};

use x11rb::{
    COPY_FROM_PARENT, CURRENT_TIME, NONE,
    connection::Connection,
    protocol::{
        Event,
        xproto::{
            AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
            SelectionNotifyEvent, WindowClass,
        },
    },
    wrapper::ConnectionExt as _,
};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD,
        TARGETS,
        STRING,
        UTF8_STRING,
        UTF8_MIME: b"text/plain;charset=utf-8",
    }
}

/// Takes ownership of the clipboard, and serves `text` from a thread until something else is copied.
pub fn offer(text: String) -> Result<(), Box<dyn Error>> {
    let (server, screen) = x11rb::connect(None)?;
    let (atoms, window) = (Atoms::new(&server)?.reply()?, server.generate_id()?);
    let (root, class) = (server.setup().roots[screen].root, WindowClass::INPUT_ONLY);
    server.create_window(0, window, root, 0, 0, 1, 1, 0, class, COPY_FROM_PARENT, &CreateWindowAux::new())?;
    server.set_selection_owner(window, atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
    thread::Builder::new().spawn(move || _ = serve(&server, atoms, &text))?;
    Ok(())
}

fn serve(server: &impl Connection, atoms: Atoms, text: &str) -> Result<(), Box<dyn Error>> {
    let targets = [atoms.TARGETS, atoms.UTF8_STRING, atoms.UTF8_MIME, atoms.STRING];
    loop {
        let request = match server.wait_for_event()? {
            Event::SelectionRequest(request) => request,
            Event::SelectionClear(_) => return Ok(()),
            _ => continue,
        };
        let (requestor, target) = (request.requestor, request.target);
        let property = if targets.contains(&target) { request.property } else { NONE };
        if target == atoms.TARGETS {
            server.change_property32(PropMode::REPLACE, requestor, property, AtomEnum::ATOM, &targets)?;
        } else if target == atoms.STRING {
            let latin1: Vec<u8> = text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
            server.change_property8(PropMode::REPLACE, requestor, property, target, &latin1)?;
        } else if property != NONE {
            server.change_property8(PropMode::REPLACE, requestor, property, target, text.as_bytes())?;
        }
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: request.time,
            requestor,
            selection: request.selection,
            target,
            property,
        };
        server.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
        server.flush()?;
    }
}
