//! The player's progress through the lessons, challenges, puzzles and duel, stored in `progress.json`.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::storage::{self, Folders, Persistent, Portable},
    life::exercise::Cells,
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<Achievements>(app);
}

/// The best number of stars for each completed item, by the item's name. An item that awards no stars
/// counts as 1. Names that this version does not know are kept, since they may come from a newer one.
pub type Stars = BTreeMap<String, u8>;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    pub lessons: Stars,
    pub challenges: Stars,
    pub puzzles: Stars,
    /// The computer's levels that the player has beaten in the duel.
    pub duels: Stars,
    pub daily: Streak,
    pub was_offered_lessons: bool,
    /// The marks that the player left in each lesson or challenge, under a name such as
    /// `challenges/lifeboat`.
    pub marks: BTreeMap<String, Cells>,
}

/// A run of consecutive days on which the puzzle of the day was solved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Streak {
    /// The last day of the streak, in the form `2026-12-31`.
    last: String,
    length: u32,
    pub longest: u32,
}

impl Streak {
    /// Returns how many days before `day` the streak ended, or `None` if there has never been a streak.
    fn days_before(&self, day: NaiveDate) -> Option<i64> {
        Some((day - self.last.parse::<NaiveDate>().ok()?).num_days())
    }

    pub fn includes(&self, day: NaiveDate) -> bool {
        self.days_before(day).is_some_and(|days| (1 - i64::from(self.length)..=0).contains(&days))
    }

    /// Returns the streak's length as seen on `day`. A streak is not broken until a whole day has been
    /// missed.
    pub fn length_on(&self, day: NaiveDate) -> u32 {
        if self.days_before(day).is_some_and(|days| days <= 1) { self.length } else { 0 }
    }

    /// Joins the two streaks if they overlap or are adjacent, and otherwise keeps the later one.
    fn merge(&mut self, other: Self) {
        let longest = self.longest.max(other.longest);
        let mut earlier = other;
        if earlier.last > self.last {
            std::mem::swap(self, &mut earlier);
        }
        let gap = self.last.parse().ok().and_then(|last| u32::try_from(earlier.days_before(last)?).ok());
        if let Some(gap) = gap.filter(|&gap| gap <= self.length) {
            self.length = self.length.max(earlier.length.saturating_add(gap));
        }
        self.longest = longest.max(self.length);
    }

    pub fn add(&mut self, day: NaiveDate) {
        if !self.includes(day) {
            self.length = if self.days_before(day) == Some(1) { self.length.saturating_add(1) } else { 1 };
            (self.last, self.longest) = (day.to_string(), self.longest.max(self.length));
        }
    }
}

impl Persistent for Achievements {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "your progress";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("progress.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(stored)
    }
}

impl Portable for Achievements {
    fn merge(&mut self, imported: Self) {
        let Self { lessons, challenges, puzzles, duels, daily, was_offered_lessons, marks } = imported;
        let ours = [&mut self.lessons, &mut self.challenges, &mut self.puzzles, &mut self.duels];
        for (ours, theirs) in ours.into_iter().zip([lessons, challenges, puzzles, duels]) {
            for (name, stars) in theirs {
                let best = ours.entry(name).or_default();
                *best = stars.max(*best);
            }
        }
        self.daily.merge(daily);
        self.was_offered_lessons |= was_offered_lessons;
        for (name, marks) in marks {
            self.marks.entry(name).or_insert(marks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_grows_once_a_day_and_ends_when_one_is_missed() {
        let (mut streak, day) = (Streak::default(), |text: &str| text.parse::<NaiveDate>().unwrap());
        // The third date goes backwards, as it can after travelling west.
        for date in ["2026-12-30", "2026-12-31", "2026-12-30", "2026-12-31", "2027-01-01"] {
            streak.add(day(date));
        }
        assert_eq!(
            ["2027-01-01", "2027-01-02", "2027-01-03"].map(|date| streak.length_on(day(date))),
            [3, 3, 0]
        );
        streak.add(day("2027-01-03"));
        assert_eq!((streak.length_on(day("2027-01-03")), streak.longest), (1, 3));
    }

    #[test]
    fn streaks_from_two_machines_join_if_they_meet() {
        let streak = |last: &str, length| Streak { last: last.to_owned(), length, longest: length };
        for (other, length, longest) in
            [(streak("2027-01-07", 4), 7, 7), (streak("2027-01-06", 4), 3, 4), (Streak::default(), 3, 3)]
        {
            for (mut ours, theirs) in
                [(streak("2027-01-10", 3), other.clone()), (other, streak("2027-01-10", 3))]
            {
                ours.merge(theirs);
                assert_eq!(ours, Streak { last: "2027-01-10".to_owned(), length, longest });
            }
        }
    }
}
