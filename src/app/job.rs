//! Work that is too slow for the main thread.

use std::sync::{Arc, Mutex};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

/// A result on its way. Dropping the job discards the result.
pub struct Job<T> {
    result: Arc<Mutex<Option<T>>>,
    _task: Task<()>,
}

impl<T> Job<T> {
    /// The result, once, when it is ready.
    pub fn take(&self) -> Option<T> {
        self.result.lock().ok()?.take()
    }
}

#[derive(SystemParam)]
pub struct Jobs<'w> {
    event_loop: Option<Res<'w, EventLoopProxyWrapper>>,
}

impl Jobs<'_> {
    /// Starts `work` on the task pool. The window wakes when it is done.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let event_loop = self.event_loop.as_ref().map(|proxy| (***proxy).clone());
        // The task's own output would be stored only after the wake-up, which could then miss it.
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let value = work();
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(value);
            }
            if let Some(event_loop) = event_loop {
                // It fails only when the window has closed.
                event_loop.send_event(WinitUserEvent::WakeUp).ok();
            }
        });
        Job { result, _task: task }
    }
}
