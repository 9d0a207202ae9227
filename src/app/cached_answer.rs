//! A question being answered in the background.

use std::sync::Arc;

use crate::{
    app::job::{Job, Jobs},
    tictactoe::budget::Budget,
};

/// An answer belongs to its question: when the question changes, the work stops and the answer goes.
pub struct CachedAnswer<Question, Answer>(Option<Asked<Question, Answer>>);

struct Asked<Question, Answer> {
    question: Question,
    answer: Option<Answer>,
    job: Job<Answer>,
}

impl<Question, Answer> Default for CachedAnswer<Question, Answer> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> CachedAnswer<Question, Answer> {
    /// Called on every frame with what is wanted now. `work` runs once for each new question.
    pub fn ask(&mut self, question: Option<Question>, jobs: &Jobs, work: fn(Question, &Budget) -> Answer) {
        self.0.take_if(|asked| Some(&asked.question) != question.as_ref());
        let Some(question) = question else { return };
        let asked = self.0.get_or_insert_with(|| {
            let copy = question.clone();
            Asked {
                question,
                answer: None,
                job: jobs
                    .start(async move |progress| work(copy, &Budget::until_cancelled(Arc::clone(progress)))),
            }
        });
        if asked.answer.is_none() {
            asked.answer = asked.job.take();
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.0.as_ref()?.answer.as_ref()
    }

    pub fn is_waiting(&self) -> bool {
        self.0.as_ref().is_some_and(|asked| asked.answer.is_none())
    }
}
