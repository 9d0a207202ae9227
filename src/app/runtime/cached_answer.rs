//! A question being answered in the background.

use super::{
    job::{Job, Jobs},
    task::Task,
};

/// An answer belongs to its question: when the question changes, the work stops and the answer goes.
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
    /// Called on every frame with what is wanted now. Each new question is run once.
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

    /// If the work failed, the next [`Self::ask`] runs it again.
    pub fn retry(&mut self) {
        self.0.take_if(|asked| asked.has_failed);
    }
}
