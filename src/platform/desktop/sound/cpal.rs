//! Audio output through `cpal`, on every desktop system but Linux.

use cpal::{
    Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

/// Starts a stream that plays until it is dropped. `next_sample` is given the sample rate.
pub fn open(next_sample: fn(u32) -> f32) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config: StreamConfig = device.default_output_config().ok()?.into();
    let (rate, channels) = (config.sample_rate, usize::from(config.channels));
    let fill = move |samples: &mut [f32], _: &_| {
        samples.chunks_mut(channels).for_each(|frame| frame.fill(next_sample(rate)));
    };
    let stream = device.build_output_stream(config, fill, drop, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
