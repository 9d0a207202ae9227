//! A message reader for commands that must not see the cells in the middle of an edit.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::editor::Editor;

/// Reads messages, but holds them back while a change is open. If the change is a drag, a waiting message
/// ends it. If it is an edit running as a job, the message waits for the job to finish.
#[derive(SystemParam)]
pub struct DeferringReader<'w, 's, M: Message> {
    reader: MessageReader<'w, 's, M>,
    waiting: Local<'s, VecDeque<M>>,
}

impl<M: Message + Clone> DeferringReader<'_, '_, M> {
    pub fn next(&mut self, editor: &mut Editor) -> Option<M> {
        self.waiting.extend(self.reader.read().cloned());
        self.waiting.pop_front_if(|_| editor.request_access())
    }
}
