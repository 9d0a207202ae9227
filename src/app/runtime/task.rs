//! Tasks: slow work that never yields, and so cannot be run in slices between frames.
//!
//! On a desktop a task gets a thread. In a browser it is sent to a web worker, which runs a second copy of
//! the program and shares no memory with the window. A task and its answer therefore travel as JSON, and the
//! worker finds the task's type by name, in the list that `app` gives to [`register_tasks`].

use std::{any::type_name, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use crate::progress::Progress;

pub(crate) trait Task: Registered + Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer;
}

/// Only [`register_tasks`] implements this trait, so a task that a worker could not find does not compile.
#[diagnostic::on_unimplemented(message = "add `{Self}` to `register_tasks!` in src/app/mod.rs")]
pub(crate) trait Registered {}

/// Registers the types as tasks, and defines `answer_request`, the function that a web worker runs.
macro_rules! register_tasks {
    ($($task:ty),+ $(,)?) => {
        $(impl $crate::app::runtime::task::Registered for $task {})+

        fn answer_request(request: &str, progress: &Arc<Progress>) -> Option<String> {
            [$($crate::app::runtime::task::answer::<$task>),+]
                .into_iter()
                .find_map(|answer| answer(request, progress))
        }
    };
}
pub(crate) use register_tasks;

/// The message that asks a worker to run `task`: its type's name, and then its JSON.
pub fn request<T: Task>(task: &T) -> Option<String> {
    Some(format!("{}\n{}", type_name::<T>(), serde_json::to_string(task).ok()?))
}

/// Runs the task in `request`, and returns its answer as JSON. `None` if the request is for another kind of
/// task.
pub fn answer<T: Task>(request: &str, progress: &Arc<Progress>) -> Option<String> {
    let task: T = serde_json::from_str(request.strip_prefix(type_name::<T>())?.strip_prefix('\n')?).ok()?;
    serde_json::to_string(&task.run(progress)).ok()
}
