//! Runs a [`Task`] in the background, and keeps its answer for as long as the question stays the same.

use super::{
    job::{Job, Jobs},
    task::Task,
};

/// The latest question and, once it has been computed, its answer. When the question changes, the work is
/// cancelled and the answer is dropped, so a stale answer is never shown.
pub struct CachedAnswer<Question: Task>(Option<Asked<Question>>);

struct Asked<Question: Task> {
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
        self.0.take_if(|asked| Some(&asked.question) != question.as_ref());
        let Some(question) = question else { return };
        let asked = self.0.get_or_insert_with(|| Asked {
            job: jobs.start_task(question.clone()),
            question,
            answer: None,
            has_failed: false,
        });
        if asked.answer.is_none() {
            asked.answer = asked.job.take();
            asked.has_failed |= asked.job.take_failure();
        }
    }

    pub fn answer(&self) -> Option<&Question::Answer> {
        self.0.as_ref()?.answer.as_ref()
    }

    pub fn is_waiting(&self) -> bool {
        self.0.as_ref().is_some_and(|asked| asked.answer.is_none() && !asked.has_failed)
    }

    pub fn has_failed(&self) -> bool {
        self.0.as_ref().is_some_and(|asked| asked.has_failed)
    }

    /// Makes the next [`Self::ask`] run the task again, if it failed.
    pub fn retry(&mut self) {
        self.0.take_if(|asked| asked.has_failed);
    }
}
