//! Serves the files of the web site, and nothing outside its folder.

use std::path::{Component, Path, PathBuf};

use axum::{
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeFile;

const WITHOUT_SITE: &str = "This is a Ninefold server with no web site.\n\n\
    To join a game, copy this page's whole address, and paste it in the Ninefold program with Ctrl+V.\n";

pub struct Site {
    /// The folder, with any symbolic links resolved.
    root: PathBuf,
}

impl Site {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let root = folder.canonicalize().ok().filter(|root| root.join("index.html").is_file());
        root.map(|root| Self { root })
            .ok_or_else(|| format!("{} is not a site: it has no index.html", folder.display()))
    }

    /// Returns the file that a URL's path names. `ServeDir` is not used, because it follows symbolic links out
    /// of the folder, and serves hidden files such as `.git`.
    fn find(&self, url_path: &str) -> Option<PathBuf> {
        let decoded = percent_decode_str(url_path.trim_start_matches('/')).decode_utf8().ok()?;
        let relative = Path::new(if decoded.is_empty() { "index.html" } else { &decoded });
        let is_plain =
            |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        relative.components().all(is_plain).then(|| self.resolve(&self.root.join(relative)))?
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|path| path.starts_with(&self.root) && path.is_file())
    }
}

pub async fn respond(site: Option<&Site>, request: Request) -> Response {
    let path = request.uri().path();
    let mut response = match (site, site.and_then(|site| site.find(path))) {
        // The site's own copy of this file says that there is no server.
        _ if path == "/server.json" => {
            ([(header::CONTENT_TYPE, "application/json")], r#"{"live": true}"#).into_response()
        }
        (None, _) if path == "/" => WITHOUT_SITE.into_response(),
        (Some(site), Some(file)) => {
            let has_gzip = site.resolve(&file.with_added_extension("gz")).is_some();
            let mut service =
                if has_gzip { ServeFile::new(file).precompressed_gzip() } else { ServeFile::new(file) };
            let served = service.try_call(request).await;
            served.map_or_else(
                |_| StatusCode::INTERNAL_SERVER_ERROR.into_response(),
                IntoResponse::into_response,
            )
        }
        _ => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    };
    // Browsers must ask whether their copy is still good, or they could miss a new version of the site.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
