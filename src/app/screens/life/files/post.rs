//! The list to choose from when a post has several patterns.

use bevy::prelude::*;

use super::thumbnail::Thumbnail;
use crate::life::Pattern;

/// The open list. Each pattern comes with its thumbnail, whose summary gives the fault of one that is `None`.
#[derive(Component)]
pub struct PostDialog(pub Vec<(Option<Pattern>, Thumbnail)>);

impl PostDialog {
    pub(super) fn new(post: Vec<Result<Pattern, String>>) -> Self {
        Self(post.into_iter().map(|pattern| (pattern.clone().ok(), Thumbnail::of_pattern(pattern))).collect())
    }
}
