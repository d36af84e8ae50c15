//! Gives a new file the owner, the group and the permissions of the file that it replaces.
//!
//! Where something cannot be kept, the new file is open to fewer people, and never to more.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

const OWNER_BITS: u32 = 0o700;
const SET_USER_ID: u32 = 0o4000;

pub fn copy(old_path: &Path, new: &File) -> io::Result<()> {
    let old = fs::metadata(old_path)?;
    // Only root may change the owner, but any member of the old group may set the group.
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
    let owners = new.metadata()?;
    let acl = acl::of(old_path);
    let has_same_group = owners.gid() == old.gid();
    let has_same_acl = acl::set(new, acl.as_deref().filter(|_| has_same_group)).is_ok();
    let mode = if has_same_group && has_same_acl {
        old.mode()
    } else if acl.is_some() || !has_same_acl {
        // With an ACL, the group's bits are only its mask, and they do not say who has a right.
        old.mode() & OWNER_BITS
    } else {
        // Members of either group may now count as others, or others as members.
        let for_all = old.mode() >> 3 & old.mode() & 0o7;
        old.mode() & OWNER_BITS | for_all << 3 | for_all
    };
    let mode = if owners.uid() == old.uid() { mode } else { mode & !SET_USER_ID };
    new.set_permissions(Permissions::from_mode(mode))
}

/// On Linux, an access control list is an extended attribute of its file.
#[cfg(target_os = "linux")]
mod acl {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    /// No attribute is larger than this.
    const MAX_BYTES: usize = 1 << 16;

    pub fn of(path: &Path) -> Option<Vec<u8>> {
        let mut acl = vec![0; MAX_BYTES];
        let length = getxattr(path, NAME, &mut acl[..]).ok()?;
        acl.truncate(length);
        Some(acl)
    }

    /// `None` removes the list that the file may have inherited from its directory.
    pub fn set(file: &File, acl: Option<&[u8]>) -> io::Result<()> {
        match acl {
            Some(acl) => Ok(fsetxattr(file, NAME, acl, XattrFlags::empty())?),
            None => match fremovexattr(file, NAME) {
                Err(Errno::NODATA | Errno::NOTSUP | Errno::NOSYS) => Ok(()),
                result => Ok(result?),
            },
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod acl {
    pub fn of(_: &std::path::Path) -> Option<Vec<u8>> {
        None
    }

    pub fn set(_: &std::fs::File, _: Option<&[u8]>) -> std::io::Result<()> {
        Ok(())
    }
}
