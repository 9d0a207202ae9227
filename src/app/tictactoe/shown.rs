//! What the panels mirror.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    coach::{Answers, Coach},
    computer::Computer,
    cursor::Cursor,
    session::Session,
};

#[derive(SystemParam)]
pub struct Shown<'w> {
    pub session: Res<'w, Session>,
    pub cursor: Res<'w, Cursor>,
    pub coach: Res<'w, Coach>,
    pub answers: Res<'w, Answers>,
    pub computer: Res<'w, Computer>,
}
