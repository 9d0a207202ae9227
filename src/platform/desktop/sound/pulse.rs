//! Audio output on Linux, through a sound server such as `pulseaudio` or `pipewire-pulse`.

use std::{fs, os::unix::net::UnixStream};

use pulseaudio::{
    AsPlaybackSource, Client, PlaybackStream,
    protocol::{
        ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec,
        stream::{BufferAttr, StreamFlags},
    },
};

const RATE: u32 = 48_000;
/// The latency to request. The server's default of two seconds is far too long for sound effects.
const LATENCY_MS: u32 = 60;

/// Starts a stream that plays until it is dropped. `next_sample` is given the sample rate.
pub fn open(next_sample: fn(u32) -> f32) -> Option<PlaybackStream> {
    let settings = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: 4 * RATE * LATENCY_MS / 1000, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let samples = bytes.as_chunks_mut().0;
        samples.fill_with(|| next_sample(RATE).to_le_bytes());
        size_of_val(samples)
    };
    // A server that needs no cookie still refuses the empty one that `Client::from_env` would send.
    let cookie =
        pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok()).unwrap_or(vec![0; 256]);
    let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
    let client = Client::new_unix(c"Ninefold", socket, Some(cookie)).ok()?;
    futures_lite::future::block_on(client.create_playback_stream(settings, fill.as_playback_source())).ok()
}
