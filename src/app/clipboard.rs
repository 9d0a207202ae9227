//! Text to and from the clipboard.

use bevy::{ecs::system::SystemParam, prelude::*, winit::DisplayHandleWrapper};
use bevy_egui::EguiClipboard;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::inbox::Inbox;
use crate::platform;

pub fn plugin(app: &mut App) {
    app.add_message::<Pasted>();
}

/// What was on the clipboard, which may be nothing.
#[derive(Message)]
pub struct Pasted(pub String);

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    egui: ResMut<'w, EguiClipboard>,
    display: Option<Res<'w, DisplayHandleWrapper>>,
    inbox: Res<'w, Inbox>,
}

impl Clipboard<'_> {
    pub fn copy(&mut self, text: &str) {
        let display = self.display.as_ref().and_then(|display| display.0.display_handle().ok());
        let is_x11 = display.is_some_and(|display| matches!(display.as_raw(), RawDisplayHandle::Xlib(_)));
        if !platform::clipboard::write(text, is_x11) {
            self.egui.set_text(text);
        }
    }

    /// It will come as [`Pasted`].
    pub fn ask_for_text(&self) {
        let inbox = self.inbox.clone();
        platform::clipboard::read(move |text| inbox.write(Pasted(text)));
    }
}
