//! The state of one run of a script, and the dispatch of its commands.

use std::{collections::BTreeMap, path::PathBuf};

use hashbrown::HashMap;

use super::{
    arguments::{Arguments, Reply},
    cells::Cells,
    error::{Error, Result},
    host::{Camera, Host, Scene},
    layer::{Layer, Settings},
};
use crate::{
    Progress,
    life::{Limits, RuleSources},
};

/// A command's name in Python, and the function that carries it out.
pub(super) type Command = (&'static str, fn(&mut Session, &mut Arguments) -> Reply);

/// Golly's limit on layers. Scripts that start with several get as many more to work with as they would with one.
const GOLLY_LAYERS: usize = 10;

pub(super) struct Session<'a> {
    pub host: &'a mut dyn Host,
    /// It is cancelled when the script is to stop, and `limits` passes that on to slow commands.
    pub progress: Progress,
    pub limits: Limits,
    pub layers: Vec<Layer>,
    pub current: usize,
    pub max_layers: usize,
    pub folders: Folders,
    pub preferences: Preferences,
    /// The view that the host has, for noticing that the script has moved it.
    shown_camera: Camera,
}

/// The folders that a script can ask for.
pub(super) struct Folders {
    /// The script's own, against which its relative paths are resolved.
    pub script: PathBuf,
    /// Golly's, if it is installed.
    pub golly: Option<PathBuf>,
    /// By their names in `getdir`.
    pub named: BTreeMap<&'static str, PathBuf>,
}

/// Golly's preferences. They last as long as the script, and most are only remembered for it to read back.
#[derive(Default)]
pub(super) struct Preferences {
    pub options: HashMap<&'static str, i64>,
    pub colours: HashMap<&'static str, [u8; 3]>,
    pub cursor: usize,
    pub view_size: Option<[u32; 2]>,
    pub updates_by_itself: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        scene: Scene,
        max_layers: usize,
        folders: Folders,
        progress: &Progress,
        host: &'a mut dyn Host,
    ) -> Self {
        let Scene { tabs, current, drawing_state } = scene;
        let options = HashMap::from([("drawingstate", drawing_state.into())]);
        Self {
            host,
            progress: progress.clone(),
            limits: Limits::new().with_progress(progress),
            current,
            max_layers: (tabs.len() - 1 + GOLLY_LAYERS).min(max_layers),
            shown_camera: tabs[current].camera,
            layers: tabs.into_iter().map(Layer::from_tab).collect(),
            folders,
            preferences: Preferences { options, ..Preferences::default() },
        }
    }

    pub fn carry_out(&mut self, (_, command): Command, mut arguments: Arguments) -> Reply {
        if let Some(camera) = self.host.take_camera() {
            (self.layer().camera, self.shown_camera) = (camera, camera);
        }
        let appearance = |layer: &Layer| (layer.cells.revision, layer.camera, layer.settings.selection);
        let before = appearance(self.layer());
        let reply = command(self, &mut arguments)?;
        if arguments.0.len() > 0 {
            return Err(Error::Argument("there are too many arguments".to_owned()));
        }
        if self.preferences.updates_by_itself && appearance(self.layer()) != before {
            self.update()?;
        }
        Ok(reply)
    }

    pub fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub fn cells(&mut self) -> &mut Cells {
        &mut self.layer().cells
    }

    pub fn rule_sources(&self) -> RuleSources {
        let golly_rules = self.folders.golly.iter().map(|golly| golly.join("Rules"));
        let folders = self.folders.named.get("rules").cloned().into_iter().chain(golly_rules);
        folders.fold(RuleSources::new().beside(&self.folders.script.join("script")), RuleSources::with_folder)
    }

    /// Copies the current layer to its clones. Only the current layer is ever changed, so this is needed only
    /// before another is looked at.
    pub fn synchronise_clones(&mut self) -> Result<()> {
        let Some(group) = self.layer().clone_group else { return Ok(()) };
        for index in 0..self.layers.len() {
            if index != self.current && self.layers[index].clone_group == Some(group) {
                let Layer { cells, settings, .. } = self.layer().duplicate()?;
                let clone = &mut self.layers[index];
                (clone.cells, clone.settings) =
                    (cells, Settings { notes: clone.settings.notes.clone(), ..settings });
            }
        }
        Ok(())
    }

    pub fn scene(&mut self) -> Result<Scene> {
        self.synchronise_clones()?;
        let tabs = self.layers.iter_mut().map(Layer::snapshot).collect::<Result<_>>()?;
        Ok(Scene {
            tabs,
            current: self.current,
            drawing_state: self.preferences.options["drawingstate"] as u8,
        })
    }

    /// Shows the user the layers as they are now.
    pub fn update(&mut self) -> Result<()> {
        if self.host.view_size().is_some() {
            let (scene, camera) = (self.scene()?, self.layer().camera);
            let has_moved = std::mem::replace(&mut self.shown_camera, camera) != camera;
            self.host.update(scene, has_moved.then_some(camera));
        }
        Ok(())
    }
}
