//! Choosing a graphics driver.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{Backends, RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};

use crate::platform::OWNS_WINDOW;

/// Takes the place of `RenderPlugin`.
pub fn plugin(app: &mut App) {
    let render_creation = if OWNS_WINDOW { choose_driver(app) } else { default() };
    // Frames are drawn only on demand, so one that lacks a shader could stay on screen.
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}

/// OpenGL is for a machine that has no other driver, or whose other one draws in software.
///
/// Bevy 0.19 does not tell wgpu which display it is on, and without that OpenGL finds an adapter but
/// cannot show a picture. So its device is made here.
fn choose_driver(app: &App) -> RenderCreation {
    let backends = Backends::from_env().unwrap_or(Backends::all());
    let adapter = |descriptor| {
        let instance = wgpu::Instance::new(descriptor);
        Some((block_on(instance.request_adapter(&default())).ok()?, instance))
    };
    let is_hardware = |adapter: &wgpu::Adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu;
    let usual = backends & Backends::PRIMARY;
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let is_usual_hardware = adapter(wgpu::InstanceDescriptor { backends: usual, ..descriptor })
        .map(|(adapter, _)| is_hardware(&adapter));
    let opengl = || {
        let display = Box::new(app.world().get_resource::<DisplayHandleWrapper>()?.0.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        let (adapter, instance) =
            adapter(wgpu::InstanceDescriptor { backends: backends & Backends::GL, ..descriptor })
                .filter(|(adapter, _)| is_usual_hardware.is_none() || is_hardware(adapter))?;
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
    (is_usual_hardware != Some(true))
        .then(opengl)
        .flatten()
        .unwrap_or_else(|| WgpuSettings { backends: Some(usual), ..default() }.into())
}
