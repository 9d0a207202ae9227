//! Chooses the graphics backend, falling back to OpenGL where that is the better or the only one.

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

/// Replaces Bevy's `RenderPlugin`.
pub fn plugin(app: &mut App) {
    let render_creation = if OWNS_WINDOW { choose_driver(app) } else { default() };
    // Compile shaders synchronously. Frames are drawn only on demand, so a frame that was drawn before its
    // shader was ready could stay on screen.
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}

/// Prefers Vulkan, Metal or DirectX 12. Uses OpenGL if there is none of those, or if they render in
/// software and OpenGL has hardware.
///
/// The OpenGL device is created here because Bevy 0.19 does not tell wgpu which display it is on. Without
/// that, OpenGL finds an adapter but cannot show a picture.
fn choose_driver(app: &App) -> RenderCreation {
    let backends = Backends::from_env().unwrap_or(Backends::all());
    let adapter = |descriptor| {
        let instance = wgpu::Instance::new(descriptor);
        Some((block_on(instance.request_adapter(&default())).ok()?, instance))
    };
    let is_hardware = |adapter: &wgpu::Adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu;
    let primary = backends & Backends::PRIMARY;
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let is_primary_hardware = adapter(wgpu::InstanceDescriptor { backends: primary, ..descriptor })
        .map(|(adapter, _)| is_hardware(&adapter));
    let opengl = || {
        let display = Box::new(app.world().get_resource::<DisplayHandleWrapper>()?.0.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        let (adapter, instance) =
            adapter(wgpu::InstanceDescriptor { backends: backends & Backends::GL, ..descriptor })
                .filter(|(adapter, _)| is_primary_hardware.is_none() || is_hardware(adapter))?;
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
    (is_primary_hardware != Some(true))
        .then(opengl)
        .flatten()
        .unwrap_or_else(|| WgpuSettings { backends: Some(primary), ..default() }.into())
}
