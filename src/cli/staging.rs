//! Creates files in a hidden temporary folder, and then moves them to their real folder. So a user never
//! sees a half-written file, even after an error or Ctrl-C.

use super::files::{cannot_write, create_folder};
use crate::stream::Result;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// To publish a file is to move it to the real folder. Dropping this value removes all other files.
pub(super) struct Staging<'a> {
    folder: &'a Path,
    hidden: TempDir,
}

impl<'a> Staging<'a> {
    /// The `folder` is not created until a file is published.
    pub fn for_folder(folder: &'a Path) -> Result<Self> {
        // A file can be moved only within its file system, so the hidden folder must be close by.
        let nearest = folder.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new("."));
        let hidden =
            TempDir::with_prefix_in(".gridsolve-", nearest).map_err(cannot_write(folder))?;
        Ok(Self { folder, hidden })
    }

    /// Returns the path in the hidden folder at which to write the file with this `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.hidden.path().join(name)
    }

    /// Whether publishing the file would overwrite something that has other contents.
    pub fn would_destroy(&self, name: &str) -> Result<bool> {
        let target = &self.folder.join(name);
        match target.symlink_metadata() {
            Err(absent)
                if matches!(absent.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(false)
            }
            _ if !target.is_file() => Ok(true),
            _ => differ(target, &self.path(name)).map_err(cannot_write(target)),
        }
    }

    pub fn publish(&self, name: &str) -> Result<()> {
        let target = &self.folder.join(name);
        create_folder(self.folder)?;
        std::fs::rename(self.path(name), target).map_err(cannot_write(target))
    }
}

/// Whether two files differ. A test may be larger than memory, so the files are compared a piece at a time.
fn differ(first: &Path, second: &Path) -> io::Result<bool> {
    let (mut first, mut second) =
        (BufReader::new(File::open(first)?), BufReader::new(File::open(second)?));
    loop {
        let (ours, theirs) = (first.fill_buf()?, second.fill_buf()?);
        let len = ours.len().min(theirs.len());
        if len == 0 || ours[..len] != theirs[..len] {
            return Ok(ours != theirs);
        }
        first.consume(len);
        second.consume(len);
    }
}
