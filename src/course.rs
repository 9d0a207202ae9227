//! Things to do, in chapters: the lessons, the challenges or the puzzles.

use std::ops::Range;

use serde::{Deserialize, de::DeserializeOwned};

pub struct Course<T> {
    pub outline: Outline,
    pub items: Vec<T>,
}

#[derive(Default)]
pub struct Outline {
    pub chapters: Vec<Chapter>,
    /// One for each item. What a player has earned is kept under it, so it must never change.
    pub names: Vec<String>,
}

pub struct Chapter {
    pub title: String,
    pub items: Range<usize>,
}

#[derive(Deserialize)]
struct WrittenChapter<T> {
    title: String,
    items: Vec<Named<T>>,
}

#[derive(Deserialize)]
struct Named<T> {
    name: String,
    #[serde(flatten)]
    item: T,
}

impl<T: DeserializeOwned> Course<T> {
    pub fn from_asset(json: &str) -> Self {
        let chapters: Vec<WrittenChapter<T>> =
            serde_json::from_str(json).expect("the tests read every course");
        let (mut outline, mut items) = (Outline::default(), Vec::new());
        for chapter in chapters {
            let first = items.len();
            for Named { name, item } in chapter.items {
                assert!(!outline.names.contains(&name), "two items are called {name}");
                outline.names.push(name);
                items.push(item);
            }
            outline.chapters.push(Chapter { title: chapter.title, items: first..items.len() });
        }
        Self { outline, items }
    }

    #[cfg(test)]
    pub fn named(&self) -> impl Iterator<Item = (&str, &T)> {
        self.outline.names.iter().map(String::as_str).zip(&self.items)
    }
}

impl Outline {
    pub fn chapter_of(&self, item: usize) -> &Chapter {
        &self.chapters[self.chapters.partition_point(|chapter| chapter.items.end <= item)]
    }

    /// Such as `Forks, 2 of 8`.
    pub fn place_of(&self, item: usize) -> String {
        let Chapter { title, items } = self.chapter_of(item);
        format!("{title}, {} of {}", item - items.start + 1, items.len())
    }
}
