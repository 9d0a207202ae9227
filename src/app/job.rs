//! Work that is too slow for the main thread.

use std::sync::{Arc, Mutex};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
};

use super::pace::Alarm;

/// A result on its way. Dropping the job discards the result.
pub struct Job<T> {
    result: Arc<Mutex<Option<T>>>,
    task: Task<()>,
}

impl<T> Job<T> {
    /// The result, once, when it is ready.
    pub fn take(&self) -> Option<T> {
        self.result.lock().ok()?.take()
    }

    /// Blocks until the work is done.
    pub fn wait(self) {
        bevy::tasks::block_on(self.task);
    }
}

#[derive(SystemParam)]
pub struct Jobs<'w> {
    alarm: Res<'w, Alarm>,
}

impl Jobs<'_> {
    /// Starts `work` on the task pool. The window wakes when it is done.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let alarm = self.alarm.clone();
        // The task's own output would be stored only after the wake-up, which could then miss it.
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let value = work();
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(value);
            }
            alarm.ring();
        });
        Job { result, task }
    }
}
