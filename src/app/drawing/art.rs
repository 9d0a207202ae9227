//! The sprite images and the window's icon, embedded in the binary. Sprites are white, so that they can be
//! tinted with the palette's colours.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::NonSendMarker,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    window::WindowCreated,
    winit::WINIT_WINDOWS,
};

use crate::tictactoe::Mark;

pub fn plugin(app: &mut App) {
    app.init_resource::<SpriteImages>();
    app.add_systems(Update, set_window_icon.run_if(on_message::<WindowCreated>));
}

#[derive(Resource)]
pub struct SpriteImages {
    marks: [Handle<Image>; 2],
    pub cell: Handle<Image>,
    pub stroke: Handle<Image>,
}

impl SpriteImages {
    pub fn mark(&self, mark: Mark) -> Handle<Image> {
        self.marks[mark as usize].clone()
    }
}

impl FromWorld for SpriteImages {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let mut load = |png: &[u8]| images.add(with_mipmaps(decode(png)));
        Self {
            marks: [
                load(include_bytes!("../../../assets/sprites/x.png")),
                load(include_bytes!("../../../assets/sprites/o.png")),
            ],
            cell: load(include_bytes!("../../../assets/sprites/cell.png")),
            stroke: load(include_bytes!("../../../assets/sprites/stroke.png")),
        }
    }
}

fn set_window_icon(_main_thread: NonSendMarker) {
    let image = decode(include_bytes!("../../../assets/sprites/icon.png"));
    let (width, height) = image.size().into();
    let icon = image.data.and_then(|rgba| winit::window::Icon::from_rgba(rgba, width, height).ok());
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}

fn decode(png: &[u8]) -> Image {
    let (format, usage) = (ImageType::Extension("png"), RenderAssetUsages::default());
    Image::from_buffer(png, format, CompressedImageFormats::NONE, true, ImageSampler::linear(), usage)
        .expect("the tests decode every sprite")
}

/// Adds mipmaps by averaging 2x2 pixels. Without them, sprites that were made for 4K have jagged edges in a
/// small window. The image's sides must be powers of two.
fn with_mipmaps(mut image: Image) -> Image {
    let (mut width, mut height) = (image.width() as usize, image.height() as usize);
    let mut data = image.data.take().unwrap_or_default();
    // Make transparent pixels white. Filtering blends in their colour, and black would show as a dark
    // fringe.
    for pixel in data.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] == 0) {
        pixel[..3].fill(u8::MAX);
    }
    while width > 1 && height > 1 {
        let (larger, row) = (data.len() - width * height * 4, width * 4);
        (width, height) = (width / 2, height / 2);
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            for channel in 0..4 {
                let first = larger + 2 * y * row + 8 * x + channel;
                let sum: u16 =
                    [0, 4, row, row + 4].iter().map(|offset| u16::from(data[first + offset])).sum();
                data.push(((sum + 2) / 4) as u8);
            }
        }
        image.texture_descriptor.mip_level_count += 1;
    }
    image.data = Some(data);
    image
}
