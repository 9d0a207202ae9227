//! The chapters of a course and the names of its items, which only the window shows.

use std::ops::Range;

use serde::Deserialize;

/// A course's table of contents, which does not depend on the type of its items.
#[derive(Default)]
pub struct Outline {
    pub chapters: Vec<Chapter>,
    /// The id of each item. A player's progress is stored under it, so it must never change.
    pub names: Vec<String>,
}

pub struct Chapter {
    pub title: String,
    /// Indices into [`Course::items`](super::Course::items).
    pub items: Range<usize>,
}

#[derive(Deserialize)]
struct ChapterJson {
    title: String,
    items: Vec<ItemJson>,
}

#[derive(Deserialize)]
struct ItemJson {
    name: String,
}

impl Outline {
    /// Parses the outline of a built-in course. Panics if two items have the same name.
    pub(super) fn from_asset(json: &str) -> Self {
        let chapters: Vec<ChapterJson> = serde_json::from_str(json).expect("the tests read every course");
        let mut outline = Self::default();
        for chapter in chapters {
            let first = outline.names.len();
            for ItemJson { name } in chapter.items {
                assert!(!outline.names.contains(&name), "two items are called {name}");
                outline.names.push(name);
            }
            outline.chapters.push(Chapter { title: chapter.title, items: first..outline.names.len() });
        }
        outline
    }

    pub fn chapter_of(&self, item: usize) -> &Chapter {
        &self.chapters[self.chapters.partition_point(|chapter| chapter.items.end <= item)]
    }

    /// Describes an item's position in the course, such as `Forks, 2 of 8`.
    pub fn place_of(&self, item: usize) -> String {
        let Chapter { title, items } = self.chapter_of(item);
        format!("{title}, {} of {}", item - items.start + 1, items.len())
    }
}
