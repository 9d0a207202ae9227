//! What the panels mirror.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::app::screens::life::{
    analysis::{Forecast, Populations, Study},
    document::{Editor, Tabs, Viewpoint},
    editing::{InHand, Pointer},
    files::{Loading, RecentFiles, Restoring, UserFolder},
    hunt::{Collection, Hunt, Marker},
    simulation::{Clock, LiveCells, Runner},
    view::Following,
};

#[derive(SystemParam)]
pub struct Shown<'w> {
    pub clock: Res<'w, Clock>,
    pub pointer: Res<'w, Pointer>,
    pub editor: Res<'w, Editor>,
    pub recent: Res<'w, RecentFiles>,
    pub cells: Res<'w, LiveCells>,
    pub viewpoint: Res<'w, Viewpoint>,
    pub loading: Res<'w, Loading>,
    pub in_hand: Res<'w, InHand>,
    pub restoring: Res<'w, Restoring>,
    pub runner: Res<'w, Runner>,
    pub study: Res<'w, Study>,
    pub following: Res<'w, Following>,
    pub populations: Res<'w, Populations>,
    pub tabs: Res<'w, Tabs>,
    pub forecast: Res<'w, Forecast>,
    pub folder: Res<'w, UserFolder>,
    pub hunt: Res<'w, Hunt>,
    pub collection: Res<'w, Collection>,
    pub marker: Res<'w, Marker>,
}
