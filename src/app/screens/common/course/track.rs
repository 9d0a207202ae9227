//! Identifies the three courses, and looks up the contents of each and the player's progress in it.

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Screen,
        feedback::achievements::{Achievements, Stars},
        screens::common::help,
    },
    course::{Chapter, Outline},
    life::exercise::{CHALLENGES, LESSONS},
    tictactoe::puzzle::LADDER,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Track {
    Lessons,
    Challenges,
    Puzzles,
}

impl Track {
    pub fn on(screen: Screen) -> Option<Self> {
        [Self::Lessons, Self::Challenges, Self::Puzzles].into_iter().find(|track| track.screen() == screen)
    }

    pub fn screen(self) -> Screen {
        [Screen::Learn, Screen::Challenges, Screen::Puzzles][self as usize]
    }

    pub fn title(self) -> &'static str {
        help::summary(self.screen()).0
    }

    pub fn outline(self) -> &'static Outline {
        match self {
            Self::Lessons => &LESSONS.outline,
            Self::Challenges => &CHALLENGES.outline,
            Self::Puzzles => &LADDER.outline,
        }
    }

    /// Returns the best stars that `item` has earned, or 0 if it has not been completed.
    pub fn stars(self, achievements: &Achievements, item: usize) -> u8 {
        let earned = [&achievements.lessons, &achievements.challenges, &achievements.puzzles][self as usize];
        earned.get(&self.outline().names[item]).map_or(0, |&stars| stars.min(3))
    }

    pub(super) fn earned_mut(self, achievements: &mut Achievements) -> &mut Stars {
        match self {
            Self::Lessons => &mut achievements.lessons,
            Self::Challenges => &mut achievements.challenges,
            Self::Puzzles => &mut achievements.puzzles,
        }
    }

    pub fn has_finished(self, achievements: &Achievements, chapter: &Chapter) -> bool {
        chapter.items.clone().all(|item| self.stars(achievements, item) > 0)
    }

    /// Returns how many items are completed, and how many there are. For lessons it counts chapters,
    /// because the player sees a whole chapter as one lesson.
    pub fn progress(self, achievements: &Achievements) -> (usize, usize) {
        let Outline { chapters, names } = self.outline();
        if self == Self::Lessons {
            let finished = chapters.iter().filter(|chapter| self.has_finished(achievements, chapter));
            (finished.count(), chapters.len())
        } else {
            ((0..names.len()).filter(|&item| self.stars(achievements, item) > 0).count(), names.len())
        }
    }
}
