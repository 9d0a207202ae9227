//! Golly's Python scripts in the window. `crate::script` carries out their commands, on a thread of its own.
//!
//! `command` starts a script, and `running` follows it until it ends. The two threads meet in the mailbox of `host`.
//! Meanwhile `events` takes the keyboard and the mouse, and `dialogs` shows what the script says and asks.
//! `user_scripts` puts the user's scripts in the list of commands.
//!
//! A script runs only on a [`RunScript`](command::RunScript) message, and only a person's choice writes one: in the
//! dialog of Run script, in the list of commands, or by a key that they have bound.

mod command;
mod dialogs;
mod events;
mod host;
mod running;
mod user_scripts;

use bevy::prelude::*;

pub use self::{command::ScriptCommand, running::RunningScript};
use crate::platform::CAN_START_PROGRAMS;

pub fn plugin(app: &mut App) {
    app.init_resource::<RunningScript>();
    if CAN_START_PROGRAMS {
        app.add_plugins((
            command::plugin,
            running::plugin,
            events::plugin,
            dialogs::plugin,
            user_scripts::plugin,
        ));
    }
}
