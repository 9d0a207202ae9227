//! The dialog that shows a live game's invitation, as a link and as a QR code.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, FontId, Rect, Sense, Ui, emath::GuiRounding, vec2},
};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{command::FriendCommand, games::FriendGames, hosting::Host, links};
use crate::{
    app::ui::{
        Device, Gui, Palette, UiLayer, dialog,
        widgets::{self, Button, ButtonStyle, icon},
    },
    online::client::{FriendGame, LiveGame},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_invitation.in_set(UiLayer::Overlay));
}

/// The white border that scanners need round a QR code, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Component)]
pub struct InvitationDialog {
    link: String,
    code: Option<QrCode>,
}

impl InvitationDialog {
    pub fn new(game: &FriendGame) -> Self {
        let link = links::link_to(game);
        Self { code: QrCode::encode_text(&link, QrCodeEcc::Low).ok(), link }
    }
}

fn show_invitation(
    gui: Res<Gui>,
    open: Single<&InvitationDialog>,
    games: Res<FriendGames>,
    host: Res<Host>,
    mut commands: Commands,
) {
    let awaits_guest =
        |game: &&FriendGame| game.live().and_then(LiveGame::room).is_some_and(|room| !room.has_guest);
    let Some(live) = games.current().filter(awaits_guest).and_then(FriendGame::live) else {
        return dialog::close(&mut commands);
    };
    let advice = match &host.server {
        _ if live.server.is_loopback() => "This address works only on this computer.",
        Some(server) if live.is_hosted && !server.has_site() => {
            "Your friend needs the Ninefold program, on this network. They paste the link in it."
        }
        _ if live.is_hosted => "Your friend needs only a browser, on this network.",
        _ => "The first to open it plays you. Anyone later watches.",
    };
    let mut wants_to_send = false;
    dialog::show(&gui, &mut commands, "Invite your friend", 360.0, |ui| {
        ui.vertical_centered(|ui| {
            let (font, colour) = (FontId::proportional(15.5), Palette::of(ui).text);
            ui.label(widgets::fitted_line(ui, &open.link, font, colour, ui.available_width()));
            let name = if Device::of(ui).is_touched { "Send the link" } else { "Copy the link" };
            let send = Button::new(icon::PAPER_PLANE_TILT, name).look(ButtonStyle::Main);
            wants_to_send = send.width(ui.available_width()).show(ui).clicked();
            if let Some(code) = &open.code {
                paint_code(ui, code, ui.available_width().min(0.5 * Device::of(ui).size.y).min(240.0));
            }
            ui.label(widgets::detail(advice).weak());
        });
    });
    if wants_to_send {
        commands.write_message(FriendCommand::Send);
    }
}

/// Paints `code` at most `max_side` wide. It is black on white in either theme, as scanners expect, and each
/// module is a whole number of pixels, to keep its edges sharp.
fn paint_code(ui: &mut Ui, code: &QrCode, max_side: f32) {
    let (modules, pixels) = ((code.size() + 2 * QUIET_ZONE) as f32, ui.pixels_per_point());
    let pitch = (max_side * pixels / modules).floor().max(1.0) / pixels;
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(pitch * modules), Sense::hover());
    let (corner, mut mesh) = (rect.min.round_to_pixels(pixels), egui::Mesh::default());
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let at = corner + vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32) * pitch;
            mesh.add_colored_rect(Rect::from_min_size(at, egui::Vec2::splat(pitch)), Color32::BLACK);
        }
    }
    ui.painter().rect_filled(rect, widgets::RADIUS, Color32::WHITE);
    ui.painter().add(mesh);
}
