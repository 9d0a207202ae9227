//! Commands that must not meet the cells in the middle of a change.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::editor::Editor;

/// Reads messages, but keeps them while a change is open. A drag is then ended, and a job is waited for.
#[derive(SystemParam)]
pub struct Queue<'w, 's, M: Message> {
    reader: MessageReader<'w, 's, M>,
    waiting: Local<'s, VecDeque<M>>,
}

impl<M: Message + Clone> Queue<'_, '_, M> {
    pub fn next(&mut self, editor: &mut Editor) -> Option<M> {
        self.waiting.extend(self.reader.read().cloned());
        self.waiting.pop_front_if(|_| editor.request_turn())
    }
}
