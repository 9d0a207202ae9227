//! A course is a list of lessons, challenges or puzzles, grouped in chapters. Each course is a JSON file in
//! `assets/courses`:
//!
//! ```text
//! [{"title": "Forks", "items": [{"name": "first-fork", ...the item's own fields}]}]
//! ```

#[cfg(any(feature = "gui", test))]
mod outline;

use serde::{Deserialize, de::DeserializeOwned};

#[cfg(feature = "gui")]
pub use self::outline::{Chapter, Outline};

/// The items of all chapters in one list, and the outline that groups them.
pub struct Course<T> {
    #[cfg(any(feature = "gui", test))]
    pub outline: outline::Outline,
    pub items: Vec<T>,
}

#[derive(Deserialize)]
struct ChapterItems<T> {
    items: Vec<T>,
}

impl<T: DeserializeOwned> Course<T> {
    /// Parses a built-in course. Panics if the JSON is invalid.
    pub fn from_asset(json: &str) -> Self {
        let chapters: Vec<ChapterItems<T>> = serde_json::from_str(json).expect("the tests read every course");
        Self {
            #[cfg(any(feature = "gui", test))]
            outline: outline::Outline::from_asset(json),
            items: chapters.into_iter().flat_map(|chapter| chapter.items).collect(),
        }
    }

    /// Returns each item with its name.
    #[cfg(test)]
    pub fn named(&self) -> impl Iterator<Item = (&str, &T)> {
        self.outline.names.iter().map(String::as_str).zip(&self.items)
    }
}
