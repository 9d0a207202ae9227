//! The app without winit or a renderer, and a hand to work it.

use std::{
    cell::RefCell,
    net::Ipv4Addr,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowResized},
    winit::{UpdateMode, WinitPlugin, WinitSettings},
};
use bevy_egui::{EguiOutput, egui::accesskit};

use crate::app::{
    self, Launch, Screen,
    input::{clipboard::ClipboardWriter, shortcuts::Shortcuts},
    runtime::job::Jobs,
    screens::{
        friends::Host,
        life::{EngineRunner, LiveCells, PendingEdit},
    },
    ui::{Gui, Stage, Taps},
};

thread_local! {
    /// The text that was last copied. Each test has its own thread, on which all of its systems run.
    pub static CLIPBOARD: RefCell<String> = RefCell::default();
}

pub struct Player {
    pub app: App,
    window: Entity,
    pub waits_for_jobs: bool,
    /// Time stands still here, so unless this is set each press is made to count as following a pause.
    pub is_hasty: bool,
}

impl Player {
    /// Time stands still, except in [`Self::run_frames`].
    pub fn launching(launch: Launch) -> Self {
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = app::window::bevy_plugins()
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, SyncWorldPlugin));
        app::add_game(&mut app, launch);
        app.insert_resource(ClipboardWriter(|text, done| {
            CLIPBOARD.set(text.to_owned());
            done(Ok(()));
        }));
        app.world_mut().resource_mut::<Host>().address = (Ipv4Addr::LOCALHOST, 0).into();
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        app.world().resource::<Gui>().enable_accesskit();
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut player = Self { app, window, waits_for_jobs: true, is_hasty: false };
        player.settle();
        player
    }

    pub fn on(screen: Screen) -> Self {
        Self::launching(Launch { screen, ..default() })
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn count<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    pub fn screen(&self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    pub fn window(&self) -> &Window {
        self.app.world().get(self.window).unwrap()
    }

    pub fn window_entity(&self) -> Entity {
        self.window
    }

    pub fn stage(&self) -> Rect {
        self.resource::<Stage>().rect
    }

    /// Whether the real window would now sleep until an event.
    pub fn is_resting(&self) -> bool {
        let mode = self.resource::<WinitSettings>().focused_mode;
        let is_waiting = matches!(mode, UpdateMode::Reactive { wait, .. } if wait > Duration::from_secs(10));
        is_waiting && !self.resource::<Gui>().has_requested_repaint()
    }

    /// Runs a frame, and then as many without a tick as it takes for an edit to be made and for a leap to
    /// have something to show. What a test sees then does not depend on the machine's speed.
    fn update(&mut self) {
        let before = self.resource::<LiveCells>().generation();
        self.app.update();
        let ticks = self.app.world_mut().remove_resource::<TimeUpdateStrategy>().unwrap();
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        while self.waits_for_jobs
            && (self.resource::<PendingEdit>().is_running()
                || (self.screen() == Screen::Life
                    && self.resource::<EngineRunner>().leap().is_some()
                    && self.resource::<LiveCells>().generation() == before))
        {
            std::thread::sleep(Duration::from_micros(200));
            self.app.update();
        }
        self.app.insert_resource(ticks);
    }

    /// From now on jobs run in slices, and tasks go through JSON, as in a browser. Frames do not wait for
    /// them.
    pub fn run_jobs_in_slices(&mut self) {
        self.app.world_mut().resource_mut::<Jobs>().worker = Some(|request, progress, report| {
            std::thread::spawn(move || report(app::answer_request(&request, &progress).unwrap()));
        });
        self.waits_for_jobs = false;
    }

    /// Runs as many frames as it takes for input to show.
    pub fn settle(&mut self) {
        for _ in 0..5 {
            self.update();
        }
    }

    pub fn run_frames(&mut self, frames: u32, ticks_each: u32) {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks_each));
        for _ in 0..frames {
            self.update();
        }
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    }

    pub fn run_seconds(&mut self, seconds: u32) {
        self.run_frames(10 * seconds, 6);
    }

    /// Runs frames of `ticks_each` until work on another thread has had its effect.
    pub fn wait_until(&mut self, ticks_each: u32, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_mins(2), "it never happened");
            std::thread::sleep(Duration::from_millis(1));
            self.run_frames(1, ticks_each);
        }
        self.settle();
    }

    /// winit sends each event both by itself and in the stream of all window events.
    pub fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.queue_resize(width, height);
        self.settle();
    }

    pub fn queue_resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
    }

    /// Like [`Self::set_button`], this only queues the event for the next frame.
    pub fn slide_to(&mut self, position: Vec2) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().set_cursor_position(Some(position));
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn set_button(&mut self, button: MouseButton, state: ButtonState) {
        if state.is_pressed() {
            self.pause_unless_hasty();
        }
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    pub fn queue_touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        if phase == TouchPhase::Started {
            self.pause_unless_hasty();
        }
        self.send(TouchInput { phase, position, window: self.window, force: None, id });
    }

    fn pause_unless_hasty(&mut self) {
        if !self.is_hasty {
            self.app.insert_resource(Taps::default());
        }
    }

    /// As a screen reader does.
    pub fn press_by_name(&mut self, name: &str) {
        self.request_action(self.node_named(name), accesskit::Action::Click);
    }

    pub fn node_named(&self, name: &str) -> accesskit::NodeId {
        self.accesskit_update().nodes.iter().find(|(_, node)| node.label() == Some(name)).unwrap().0
    }

    /// What the last frame told screen readers.
    pub fn accesskit_update(&self) -> &accesskit::TreeUpdate {
        let output = self.app.world().try_query::<&EguiOutput>().unwrap().single(self.app.world()).unwrap();
        output.platform_output.accesskit_update.as_ref().unwrap()
    }

    pub fn request_action(&mut self, target_node: accesskit::NodeId, action: accesskit::Action) {
        let target_tree = self.accesskit_update().tree_id;
        let request = accesskit::ActionRequest { action, target_tree, target_node, data: None };
        self.app.world_mut().write_message(bevy::a11y::ActionRequest(request));
        self.settle();
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.slide_to(position);
        self.update();
        self.update();
    }

    /// Presses at the first of the `path`, and goes through all the rest within one frame.
    pub fn drag(&mut self, button: MouseButton, path: &[Vec2]) {
        self.point_at(path[0]);
        self.set_button(button, ButtonState::Pressed);
        self.update();
        for &position in &path[1..] {
            self.slide_to(position);
        }
        self.set_button(button, ButtonState::Released);
        self.settle();
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.drag(MouseButton::Left, &[position]);
    }

    pub fn scroll(&mut self, notches: f32) {
        self.turn_wheel(notches);
        self.settle();
    }

    pub fn turn_wheel(&mut self, notches: f32) {
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.send(MouseWheel { unit, x: 0.0, y: notches, window: self.window, phase });
    }

    /// Presses the keys in order and lets go of them, all within one frame.
    pub fn press_together(&mut self, keys: &[(KeyCode, Key)]) {
        self.queue_keys(keys);
        self.settle();
    }

    pub fn queue_keys(&mut self, keys: &[(KeyCode, Key)]) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (key_code, logical_key) in keys.iter().cloned() {
                self.set_key(key_code, logical_key, state);
            }
        }
    }

    pub fn set_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: self.window,
        });
    }

    /// A key that has no symbol, or is known by its place.
    pub fn press(&mut self, code: KeyCode) {
        self.press_together(&[(code, Key::Dead(None))]);
    }

    pub fn press_with_ctrl(&mut self, code: KeyCode) {
        self.press_together(&[(KeyCode::ControlLeft, Key::Control), (code, Key::Dead(None))]);
    }

    pub fn press_with_shift(&mut self, code: KeyCode) {
        self.press_together(&[(KeyCode::ShiftLeft, Key::Shift), (code, Key::Dead(None))]);
    }

    pub fn type_text(&mut self, text: &str) {
        let keys: Vec<_> =
            text.chars().map(|c| (KeyCode::F35, Key::Character(c.to_string().into()))).collect();
        self.press_together(&keys);
    }

    /// Each control and text on screen, as a screen reader would find it.
    fn widgets(&self) -> Vec<(String, accesskit::Role, Rect)> {
        let output = self.app.world().try_query::<&EguiOutput>().unwrap().single(self.app.world()).unwrap();
        let zoom = self.resource::<Gui>().zoom_factor();
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        nodes
            .flat_map(|(_, node)| [node.label(), node.value()].map(|text| (node, text)))
            .filter_map(|(node, text)| {
                let at = node.bounds()?;
                let corner = |x: f64, y: f64| Vec2::new(x as f32, y as f32) * zoom;
                let rect = Rect::from_corners(corner(at.x0, at.y0), corner(at.x1, at.y1));
                Some((text?.to_owned(), node.role(), rect))
            })
            .collect()
    }

    pub fn controls(&self) -> Vec<Rect> {
        let mut rects: Vec<Rect> = self
            .widgets()
            .into_iter()
            .filter(|(_, role, _)| !is_text(*role) && *role != accesskit::Role::Cell)
            .map(|(.., rect)| rect)
            .collect();
        // They come in no fixed order, and a seeded choice among them must repeat.
        rects.sort_by(|a, b| a.min.x.total_cmp(&b.min.x).then(a.min.y.total_cmp(&b.min.y)));
        rects
    }

    pub fn has_control(&self, name: &str) -> bool {
        self.widgets().iter().any(|(label, role, _)| label == name && !is_text(*role))
    }

    /// Runs the command that has this name in the list of commands.
    pub fn run_command(&mut self, name: &str) {
        let screen = self.screen();
        self.app.world_mut().resource_scope(|world, shortcuts: Mut<Shortcuts>| {
            let found =
                shortcuts.of(Some(screen)).chain(shortcuts.of(None)).find(|shortcut| shortcut.label == name);
            let found = found.unwrap_or_else(|| panic!("there is no command called {name:?}"));
            found.send.as_ref().unwrap()(&mut world.commands());
        });
        self.app.world_mut().flush();
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.widgets().iter().any(|(label, ..)| label.contains(text))
    }

    /// Where the control with this name is. It must be wholly inside the window.
    pub fn control(&self, name: &str) -> Rect {
        let found = self.widgets().into_iter().find(|(label, role, _)| label == name && !is_text(*role));
        let (.., rect) = found.unwrap_or_else(|| panic!("there is no control called {name:?}"));
        let window = Rect::from_corners(Vec2::ZERO, self.window().size());
        assert_eq!(window.union(rect), window, "{name:?} is outside the window");
        rect
    }

    /// Where the label with exactly this text is.
    pub fn label(&self, text: &str) -> Rect {
        let found = self.widgets().into_iter().find(|(label, role, _)| label == text && is_text(*role));
        found.unwrap_or_else(|| panic!("nothing says {text:?}")).2
    }

    pub fn open_side_panels(&mut self) {
        self.click("Library");
        self.click("Inspector");
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.control(name).center());
    }
}

fn is_text(role: accesskit::Role) -> bool {
    matches!(role, accesskit::Role::Label | accesskit::Role::TextRun)
}
