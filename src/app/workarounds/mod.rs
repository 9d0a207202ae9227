//! What is done only because of how a dependency behaves. Each entry says when it can go.

#[cfg(target_os = "linux")]
mod x11_clipboard;

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{Backends, RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use bevy_egui::{EguiClipboard, EguiInput, EguiPreUpdateSet, egui};

use super::{
    Phase,
    ui::{Palette, keys::KeyPress},
    window::WindowError,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Update, drop_text_of_chords.in_set(Phase::Input));
}

/// `bevy_egui` 0.42 reports the modifier keys on every frame, and egui answers any event with a
/// request for another frame, so the window never rests. Can go when only changes are reported.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// `bevy_egui` 0.42 goes by the modifier keys as a frame leaves them, so a quick `Ctrl+O` in a slow frame
/// also types an "o", into the search of the browser that it opens. Can go when it follows each event.
fn drop_text_of_chords(mut presses: MessageReader<KeyPress>, mut input: Single<&mut EguiInput>) {
    for key in presses.read().filter_map(KeyPress::with_ctrl) {
        let place = input.events.iter().position(|event| match event {
            egui::Event::Text(text) => egui::Key::from_name(text) == Some(key),
            _ => false,
        });
        if let Some(place) = place {
            input.events.remove(place);
        }
    }
}

/// egui 0.36 panics at a click on a scroll bar that is shorter than its handle. Can go when it does not.
pub const LEAST_SCROLL_HEIGHT: f32 = 64.0;

/// egui's slider knows only drags, and misses a tap that is over within one frame. Can go when it
/// senses clicks.
pub fn tap_within_frame(ui: &egui::Ui) -> Option<egui::Pos2> {
    ui.input(|input| {
        let pointer = &input.pointer;
        pointer.interact_pos().filter(|_| pointer.primary_pressed() && pointer.primary_released())
    })
}

/// `egui-file-dialog` 0.15 misplaces buttons taller than egui's own, lets `Tab` reach the controls behind
/// it, makes its text fields black in any theme, and writes the chosen name in a colour that is meant for
/// backgrounds. Takes the place of its `update`. Can go when it does none of these.
pub fn show_file_browser(gui: &egui::Context, browser: &mut egui_file_dialog::FileDialog) {
    let usual = gui.global_style();
    gui.global_style_mut(|style| style.spacing.interact_size.y = 33.0);
    browser.update(gui);
    gui.set_global_style(usual);

    let layer = egui::LayerId::new(egui::Order::Middle, browser.get_window_id());
    let palette = Palette::of_theme(gui.theme());
    let black = egui::Frame::dark_canvas(&gui.global_style()).fill;
    gui.memory_mut(|memory| memory.set_modal_layer(layer));
    gui.graphics_mut(|layers| {
        let shapes = layers.entry(layer);
        for index in 0..shapes.next_idx().0 {
            shapes.mutate_shape(egui::layers::ShapeIdx(index), |clipped| match &mut clipped.shape {
                egui::Shape::Rect(field) if field.fill == black => field.fill = palette.canvas,
                egui::Shape::Text(text)
                    if text.galley.job.sections.iter().any(|part| part.format.color == palette.chosen()) =>
                {
                    text.override_text_color = Some(palette.accent);
                }
                _ => {}
            });
        }
    });
}

/// The system's clipboard, written so that Golly can read it.
#[derive(SystemParam)]
pub struct Clipboard<'w> {
    usual: ResMut<'w, EguiClipboard>,
    #[cfg(target_os = "linux")]
    display: Option<Res<'w, DisplayHandleWrapper>>,
}

impl Clipboard<'_> {
    pub fn text(&mut self) -> Option<String> {
        self.usual.get_text()
    }

    pub fn set_text(&mut self, text: &str) {
        #[cfg(target_os = "linux")]
        {
            use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
            let display = self.display.as_ref().and_then(|display| display.0.display_handle().ok());
            let is_x11 = display.is_some_and(|display| matches!(display.as_raw(), RawDisplayHandle::Xlib(_)));
            if is_x11 && x11_clipboard::offer(text.to_owned()).is_ok() {
                return;
            }
        }
        self.usual.set_text(text);
    }
}

/// Bevy 0.19 panics when it finds no display or no graphics adapter, and the message is all that
/// tells the causes apart. Can go when its plugins return errors.
pub fn explain_startup_panic(message: String) -> WindowError {
    if message.contains("Unable to find a GPU") {
        WindowError::NoGraphicsDriver
    } else if message.contains("libxkbcommon") {
        WindowError::NoKeyboardLibrary
    } else if message.contains("Failed to build event loop") && !message.contains("LibraryOpenError") {
        WindowError::NoDisplay
    } else {
        WindowError::Other(message)
    }
}

/// Bevy 0.19 does not tell wgpu which display it is on, and without that OpenGL finds an adapter but
/// cannot show a picture. Takes the place of `RenderPlugin`. Can go when that passes the display.
pub fn renderer_with_opengl_to_fall_back_on(app: &mut App) {
    let backends = Backends::from_env().unwrap_or(Backends::all());
    let adapter = |descriptor| {
        let instance = wgpu::Instance::new(descriptor);
        Some((block_on(instance.request_adapter(&default())).ok()?, instance))
    };
    let opengl = || {
        let display = Box::new(app.world().get_resource::<DisplayHandleWrapper>()?.0.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        let (adapter, instance) =
            adapter(wgpu::InstanceDescriptor { backends: backends & Backends::GL, ..descriptor })?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
        Some(RenderCreation::manual(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        ))
    };
    let usual = backends & Backends::PRIMARY;
    let has_usual = adapter(wgpu::InstanceDescriptor {
        backends: usual,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
    .is_some();
    let render_creation = (!has_usual)
        .then(opengl)
        .flatten()
        .unwrap_or_else(|| WgpuSettings { backends: Some(usual), ..default() }.into());
    // Frames are drawn only on demand, so one that lacks a shader could stay on screen.
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}
