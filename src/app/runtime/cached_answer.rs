//! Runs a [`Task`] in the background, and keeps its answer for as long as the question stays the same.

use super::{
    job::{Job, Jobs},
    task::Task,
};

/// The latest question and, once it has been computed, its answer. When the question changes, the work is
/// cancelled and the answer is dropped, so a stale answer is never shown.
pub struct CachedAnswer<Question: Task>(Option<Entry<Question>>);

struct Entry<Question: Task> {
    question: Question,
    answer: Option<Question::Answer>,
    job: Job<Question::Answer>,
    has_failed: bool,
}

impl<Question: Task> Default for CachedAnswer<Question> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Question: Task + Clone + PartialEq> CachedAnswer<Question> {
    /// Sets the current question, and collects its answer if that is ready. Call this on every frame: the
    /// task is started only when the question differs from the last one.
    pub fn ask(&mut self, question: Option<Question>, jobs: &Jobs) {
        self.0.take_if(|entry| Some(&entry.question) != question.as_ref());
        let Some(question) = question else { return };
        let entry = self.0.get_or_insert_with(|| Entry {
            job: jobs.start_task(question.clone()),
            question,
            answer: None,
            has_failed: false,
        });
        if entry.answer.is_none() {
            entry.answer = entry.job.take();
            entry.has_failed |= entry.job.take_failure();
        }
    }

    pub fn answer(&self) -> Option<&Question::Answer> {
        self.0.as_ref()?.answer.as_ref()
    }

    pub fn is_waiting(&self) -> bool {
        self.0.as_ref().is_some_and(|entry| entry.answer.is_none() && !entry.has_failed)
    }

    pub fn has_failed(&self) -> bool {
        self.0.as_ref().is_some_and(|entry| entry.has_failed)
    }

    /// Makes the next [`Self::ask`] run the task again, if it failed.
    pub fn retry(&mut self) {
        self.0.take_if(|entry| entry.has_failed);
    }
}
