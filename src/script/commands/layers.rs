//! Adding, removing, ordering and naming layers.

use crate::{
    life::Pattern,
    script::{
        arguments::{Arguments, Reply, reply},
        error::{Error, Result},
        layer::Layer,
        session::{Command, Session},
    },
};

pub const COMMANDS: &[Command] = &[
    ("numlayers", |session, _| reply(session.layers.len())),
    ("maxlayers", |session, _| reply(session.max_layers)),
    ("getlayer", |session, _| reply(session.current)),
    ("setlayer", |session, arguments| {
        session.current = index(session, arguments, None)?;
        reply(())
    }),
    ("addlayer", |session, _| {
        let mut layer = session.layer().duplicate()?;
        let camera = layer.camera;
        layer.replace(Pattern::new(layer.cells.rule()).with_name("untitled"), None);
        add(session, Layer { camera, ..layer })
    }),
    ("duplicate", |session, _| {
        let layer = session.layer().duplicate()?;
        add(session, layer)
    }),
    ("clone", |session, _| {
        let original = session.layer();
        let clone_group = Some(*original.clone_group.get_or_insert(original.cells.revision));
        let layer = Layer { clone_group, ..original.duplicate()? };
        add(session, layer)
    }),
    ("dellayer", |session, _| {
        if session.layers.len() == 1 {
            return Err(Error::refused("there is only one layer"));
        }
        session.synchronise_clones()?;
        session.layers.remove(session.current);
        session.current = session.current.saturating_sub(1);
        reply(())
    }),
    ("movelayer", |session, arguments| {
        let (from, to) = (index(session, arguments, None)?, index(session, arguments, None)?);
        let layer = session.layers.remove(from);
        session.layers.insert(to, layer);
        session.current = to;
        reply(())
    }),
    ("getname", |session, arguments| {
        let index = index(session, arguments, Some(session.current))?;
        reply(session.layers[index].name())
    }),
    ("setname", |session, arguments| {
        let (name, index) = (arguments.next::<String>()?, index(session, arguments, Some(session.current))?);
        if !name.is_empty() {
            session.layers[index].rename(&name);
        }
        reply(())
    }),
];

/// Reads the index of a layer, which is then up to date even if it is a clone.
fn index(session: &mut Session, arguments: &mut Arguments, default: Option<usize>) -> Result<usize> {
    session.synchronise_clones()?;
    arguments.index("layer", session.layers.len(), default)
}

fn add(session: &mut Session, layer: Layer) -> Reply {
    if session.layers.len() >= session.max_layers {
        return Err(Error::refused("no more layers can be added"));
    }
    session.synchronise_clones()?;
    session.current += 1;
    session.layers.insert(session.current, layer);
    reply(session.current)
}
