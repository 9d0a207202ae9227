//! Slow work that never yields. Where there is one thread it is sent to a worker, which shares no memory with
//! the window, so a task and its answer can be written as JSON.

use std::{any::type_name, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use crate::progress::Progress;

/// Each must be in the list of `app::answer_request`.
pub(crate) trait Task: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer;
}

pub fn request<T: Task>(task: &T) -> Option<String> {
    Some(format!("{}\n{}", type_name::<T>(), serde_json::to_string(task).ok()?))
}

/// `None` if the request is for another kind of task.
pub fn answer<T: Task>(request: &str, progress: &Arc<Progress>) -> Option<String> {
    let task: T = serde_json::from_str(request.strip_prefix(type_name::<T>())?.strip_prefix('\n')?).ok()?;
    serde_json::to_string(&task.run(progress)).ok()
}
