//! Work that is too slow for the main thread.

use std::sync::{Arc, Mutex};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
};

use super::pace::Alarm;
use crate::progress::Progress;

/// A result on its way. Dropping the job cancels work that looks at its [`Progress`].
pub struct Job<T> {
    result: Arc<Mutex<Option<T>>>,
    task: Task<()>,
    progress: CancelOnDrop,
}

struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<T> Job<T> {
    /// The result, once, when it is ready.
    pub fn take(&self) -> Option<T> {
        self.result.lock().ok()?.take()
    }

    /// How much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.progress.0.share()
    }

    /// Cancels the work, and blocks until it has stopped.
    pub fn abandon(self) -> Option<T> {
        self.progress.0.cancel();
        self.wait()
    }

    /// Blocks until the work is done, and gives the result unless it has been taken.
    pub fn wait(mut self) -> Option<T> {
        bevy::tasks::block_on(&mut self.task);
        self.take()
    }
}

#[derive(SystemParam)]
pub struct Jobs<'w> {
    alarm: Res<'w, Alarm>,
}

impl Jobs<'_> {
    /// Starts `work` on the task pool. The window wakes when it is done.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start_watched(|_| work())
    }

    pub fn start_watched<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (result, progress) = (Arc::new(Mutex::new(None)), Arc::<Progress>::default());
        let watched = CancelOnDrop(Arc::clone(&progress));
        let slot = Arc::clone(&result);
        let alarm = self.alarm.clone();
        // The task's own output would be stored only after the wake-up, which could then miss it.
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let value = work(&progress);
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(value);
            }
            alarm.ring();
        });
        Job { result, task, progress: watched }
    }
}
