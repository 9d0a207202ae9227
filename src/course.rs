//! A course is a list of lessons, challenges or puzzles, grouped in chapters. Each course is a JSON file in
//! `assets/courses`:
//!
//! ```text
//! [{"title": "Forks", "items": [{"name": "first-fork", ...the item's own fields}]}]
//! ```

use std::ops::Range;

use serde::{Deserialize, de::DeserializeOwned};

/// The items of all chapters in one list, and the outline that groups them.
pub struct Course<T> {
    pub outline: Outline,
    pub items: Vec<T>,
}

/// A course's table of contents, which does not depend on the type of its items.
#[derive(Default)]
pub struct Outline {
    pub chapters: Vec<Chapter>,
    /// The id of each item. A player's progress is stored under it, so it must never change.
    pub names: Vec<String>,
}

pub struct Chapter {
    pub title: String,
    /// Indices into [`Course::items`].
    pub items: Range<usize>,
}

#[derive(Deserialize)]
struct ChapterJson<T> {
    title: String,
    items: Vec<ItemJson<T>>,
}

#[derive(Deserialize)]
struct ItemJson<T> {
    name: String,
    #[serde(flatten)]
    item: T,
}

impl<T: DeserializeOwned> Course<T> {
    /// Parses a built-in course. Panics if the JSON is invalid or two items have the same name.
    pub fn from_asset(json: &str) -> Self {
        let chapters: Vec<ChapterJson<T>> = serde_json::from_str(json).expect("the tests read every course");
        let (mut outline, mut items) = (Outline::default(), Vec::new());
        for chapter in chapters {
            let first = items.len();
            for ItemJson { name, item } in chapter.items {
                assert!(!outline.names.contains(&name), "two items are called {name}");
                outline.names.push(name);
                items.push(item);
            }
            outline.chapters.push(Chapter { title: chapter.title, items: first..items.len() });
        }
        Self { outline, items }
    }

    /// Returns each item with its name.
    #[cfg(test)]
    pub fn named(&self) -> impl Iterator<Item = (&str, &T)> {
        self.outline.names.iter().map(String::as_str).zip(&self.items)
    }
}

#[cfg(any(feature = "gui", test))]
impl Outline {
    pub fn chapter_of(&self, item: usize) -> &Chapter {
        &self.chapters[self.chapters.partition_point(|chapter| chapter.items.end <= item)]
    }

    /// Describes an item's position in the course, such as `Forks, 2 of 8`.
    pub fn place_of(&self, item: usize) -> String {
        let Chapter { title, items } = self.chapter_of(item);
        format!("{title}, {} of {}", item - items.start + 1, items.len())
    }
}
