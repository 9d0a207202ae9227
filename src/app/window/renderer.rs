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

/// Bevy 0.19 does not tell wgpu which display it is on, and without that OpenGL finds an adapter but
/// cannot show a picture. Takes the place of `RenderPlugin`. Can go when that passes the display.
pub fn plugin(app: &mut App) {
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
