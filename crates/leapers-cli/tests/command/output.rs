//! `--output` beside the shell's `>`, failed writes, and a machine that runs short.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

const LEAPERS: &str = env!("CARGO_BIN_EXE_leapers");
const QUERIES: &str = "x,y\n1,2\n";
const NOBODY: u32 = 65534;

/// A folder that holds `q.csv` and `old`, in which shell scripts run.
struct Folder {
    scratch: TempDir,
    user: Option<u32>,
}

impl Folder {
    fn new() -> Self {
        let folder = Self { scratch: tempfile::tempdir().unwrap(), user: None };
        fs::write(folder.path("q.csv"), QUERIES).unwrap();
        fs::write(folder.path("old"), "precious").unwrap();
        folder
    }

    /// Permissions and the limit on threads do not bind root, so its scripts run as nobody.
    fn unprivileged() -> Self {
        let mut folder = Self::new();
        // The build's own folder may be closed to other users. Another process does the copying,
        // since a program cannot start while a fork of this one holds it open for writing.
        assert_eq!(folder.run(&format!("cp '{LEAPERS}' .")).0, 0);
        if folder.is_roots() {
            chown(folder.path(""), Some(NOBODY), Some(NOBODY)).unwrap();
            folder.user = Some(NOBODY);
        }
        folder
    }

    fn is_roots(&self) -> bool {
        self.metadata("q.csv").uid() == 0
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn metadata(&self, name: &str) -> fs::Metadata {
        fs::symlink_metadata(self.path(name)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        self.path("").read_dir().unwrap().count()
    }

    /// The script's status and standard error.
    fn run(&self, script: &str) -> (i32, String) {
        let build = PathBuf::from(LEAPERS).with_file_name("");
        let search = format!(".:{}:{}", build.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(self.path("")).env("PATH", search);
        if let Some(user) = self.user {
            shell.uid(user).gid(user);
        }
        let output = shell.stdin(Stdio::null()).output().unwrap();
        (output.status.code().unwrap_or(-1), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn succeeds(&self, script: &str) {
        assert_eq!(self.run(script), (0, String::new()), "{script}");
    }

    #[track_caller]
    fn fails(&self, script: &str, status: i32, cause: &str) {
        let outcome = self.run(script);
        assert!(outcome.0 == status && outcome.1.contains(cause), "{script}: {outcome:?}");
    }
}

#[test]
fn an_input_is_never_written_to() {
    let folder = Folder::new();
    folder.succeeds("ln q.csv hard; ln -s q.csv soft; printf '...\\n...\\n' > grid.txt");
    for script in [
        "leapers batch -o q.csv < q.csv",
        "leapers batch - -o hard < q.csv",
        "leapers batch q.csv -o soft",
        "leapers batch -o /dev/stdin < q.csv",
        "leapers batch q.csv >> q.csv",
        "leapers batch q.csv --board grid.txt -o grid.txt",
        "leapers map 1,1 --board - -o grid.txt < grid.txt",
        "leapers route 1,1 3,2 --board grid.txt -o ./grid.txt",
    ] {
        folder.fails(script, 2, "the input");
    }
    assert_eq!([folder.read("q.csv"), folder.read("grid.txt")], [QUERIES, "...\n...\n"]);
}

#[test]
fn an_open_stream_is_not_truncated() {
    for (script, expected) in [
        ("leapers batch q.csv -o /dev/stderr 2>> old", "precious1\n"),
        ("leapers batch q.csv -o /dev/stdout >> old", "precious1\n"),
        ("leapers batch q.csv -o /dev/fd/3 3>> old", "precious1\n"),
        ("leapers batch q.csv -o old 2>> old", "precious1\n"),
        ("(echo a >&2; leapers batch q.csv -o /dev/stderr; echo b >&2) 2> old", "a\n1\nb\n"),
        ("mkfifo pipe; cat pipe > old & leapers batch q.csv -o pipe; wait", "1\n"),
    ] {
        let folder = Folder::new();
        folder.succeeds(script);
        assert_eq!(folder.read("old"), expected, "{script}");
    }
}

#[test]
fn links_stay_links() {
    let folder = Folder::new();
    folder.succeeds("mkdir in; ln -s ../new in/dangling; ln -s in/dangling soft; ln old hard");
    folder.succeeds("leapers batch q.csv -o soft && leapers batch q.csv -o hard");
    assert!(folder.metadata("soft").is_symlink() && folder.metadata("in/dangling").is_symlink());
    assert_eq!([folder.read("new"), folder.read("old")], ["1\n", "1\n"]);
    folder.succeeds("leapers map a1 --format csv -o hard && leapers map a1 --format csv | cmp old");
    folder.fails("ln -s loop loop; leapers batch q.csv -o loop", 1, "loop: ");
}

#[test]
fn a_replaced_file_keeps_its_owner_permissions_and_attributes() {
    let folder = Folder::new();
    if folder.is_roots() {
        chown(folder.path("old"), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    fs::set_permissions(folder.path("old"), Permissions::from_mode(0o640)).unwrap();
    // Not every file system has attributes.
    _ = xattr::set(folder.path("old"), "user.tag", b"blue");
    let facts = || {
        let (file, tag) = (folder.metadata("old"), xattr::get(folder.path("old"), "user.tag"));
        (file.uid(), file.gid(), file.mode(), tag.ok())
    };
    let before = facts();
    folder.succeeds("umask 027; leapers batch q.csv -o old && leapers batch q.csv -o new");
    assert_eq!((facts(), folder.read("old")), (before, "1\n".into()));
    assert_eq!(folder.metadata("new").mode() & 0o777, 0o640);
}

#[test]
fn permissions_count_as_they_do_for_the_shell() {
    let folder = Folder::unprivileged();
    folder.fails("echo kept > mine; chmod 444 mine; leapers batch q.csv -o mine", 1, "mine: Perm");
    assert_eq!(folder.read("mine"), "kept\n");

    let owner = folder.metadata("old").uid();
    fs::set_permissions(folder.path("old"), Permissions::from_mode(0o666)).unwrap();
    folder.succeeds("leapers batch q.csv -o old");
    assert_eq!((folder.metadata("old").uid(), folder.read("old")), (owner, "1\n".into()));

    folder.succeeds("mkdir shut; echo > shut/a; chmod 555 shut; leapers batch q.csv -o shut/a");
    folder.fails("leapers batch q.csv -o shut/b", 1, "shut/b: Perm");
    folder.succeeds("chmod 755 shut");
    assert_eq!(folder.read("shut/a"), "1\n");
}

#[test]
fn a_folder_that_cannot_be_listed_takes_new_and_old_files() {
    let folder = Folder::unprivileged();
    folder.succeeds("mkdir box; echo precious > box/old; chmod 333 box");
    folder.succeeds("umask 027; leapers batch q.csv -o box/new && leapers batch q.csv -o box/old");
    folder.fails("leapers batch -o box/bad <<< $'x,y\\n1,2\\n1,?'", 2, "line 3");
    folder.succeeds("chmod 755 box");
    assert_eq!([folder.read("box/new"), folder.read("box/old")], ["1\n", "1\n"]);
    assert_eq!(folder.metadata("box/new").mode() & 0o777, 0o640);
    assert_eq!(folder.path("box").read_dir().unwrap().count(), 2);
}

/// An access control list as Linux stores it, which also lets `reader` read.
fn list_with_reader(reader: u32) -> Vec<u8> {
    let (owner, user, group, mask, others) = (1_u16, 2, 4, 0x10, 0x20);
    let (read, write, anyone) = (4_u16, 2, u32::MAX);
    let mut bytes = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in [
        (owner, read | write, anyone),
        (user, read, reader),
        (group, read, anyone),
        (mask, read, anyone),
        (others, 0, anyone),
    ] {
        bytes.extend(tag.to_le_bytes().into_iter().chain(rights.to_le_bytes()));
        bytes.extend(id.to_le_bytes());
    }
    bytes
}

#[test]
fn a_folder_s_default_access_list_reaches_only_new_files() {
    const ACCESS: &str = "system.posix_acl_access";
    let folder = Folder::new();
    folder.succeeds("chmod 640 old; cp old listed");
    if xattr::set(folder.path(""), "system.posix_acl_default", &list_with_reader(NOBODY)).is_err() {
        return eprintln!("skipped: this file system has no access control lists");
    }
    xattr::set(folder.path("listed"), ACCESS, &list_with_reader(1)).unwrap();
    folder.succeeds("for name in old listed new; do leapers batch q.csv -o $name; done; : > shell");
    let access = |name| {
        (folder.metadata(name).mode() & 0o777, xattr::get(folder.path(name), ACCESS).unwrap())
    };
    assert_eq!(access("old"), (0o640, None));
    assert_eq!(access("listed"), (0o640, Some(list_with_reader(1))));
    assert_eq!(access("new"), access("shell"));
}

#[test]
fn files_are_written_without_proc() {
    let folder = Folder::new();
    // The folder is hidden only from this one script, in a mount namespace of its own.
    let without_proc =
        |script: &str| format!("unshare -rm sh -c 'mount -t tmpfs none /proc && {script}'");
    if folder.run(&without_proc("true")).0 != 0 {
        return eprintln!("skipped: this system gives no mount namespace");
    }
    folder.succeeds(&without_proc("leapers batch q.csv -o old && leapers batch q.csv -o new"));
    assert_eq!((folder.read("old"), folder.read("new")), ("1\n".into(), "1\n".into()));
    assert_eq!(folder.count(), 3);
}

#[test]
fn saving_replaces_a_file_and_reports_the_system_s_error() {
    let folder = Folder::new();
    leapers_cli::save(&folder.path("old"), b"new").unwrap();
    assert_eq!((folder.read("old"), folder.count()), ("new".into(), 2));
    let error = leapers_cli::save(&folder.path("missing/new"), b"new").unwrap_err();
    assert_eq!(error.raw_os_error(), Some(nix::libc::ENOENT));
}

#[test]
fn the_longest_name_can_be_written() {
    let (folder, name) = (Folder::new(), "n".repeat(255));
    folder.succeeds(&format!("leapers batch q.csv -o {name}"));
    assert_eq!((folder.read(&name), folder.count()), ("1\n".into(), 3));
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let folder = Folder::new();
        let mut command = Command::new(LEAPERS);
        command.args(["batch", "-o", "old"]).current_dir(folder.path("")).stdin(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // This is more than the pipe and the reader hold, so answers have been written by its end.
        let mut input = child.stdin.take().unwrap();
        input.write_all(("x,y\n".to_owned() + &"1,2\n".repeat(1 << 20)).as_bytes()).unwrap();
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!((folder.read("old"), folder.count()), ("precious".into(), 2));
    }
}

#[test]
fn every_failed_write_has_status_1() {
    let folder = Folder::new();
    for line in [
        "distance a1 h8",
        "route a1 h8",
        "route a1 h8 --draw",
        "map a1",
        "map a1 --format svg",
        "batch q.csv",
        "survey",
        "completions bash",
        "--help",
        "--version",
    ] {
        folder.fails(&format!("CLICOLOR_FORCE=1 leapers {line} > /dev/full"), 1, "No space");
    }
    folder.fails("leapers distance a1 h8 1< old", 1, "Bad file descriptor");
    folder.fails("leapers batch q.csv -o /dev/full", 1, "/dev/full: No space");
    folder.fails("leapers batch q.csv -o results/", 1, "results/: ");
    folder.fails("leapers batch q.csv -o .", 1, "directory");
    folder.fails("ulimit -f 1; leapers map 1,1 --board 99 --format csv -o old", 1, "old: File too");
    assert_eq!((folder.read("old"), folder.count()), ("precious".into(), 2));
}

#[test]
fn escapes_in_a_name_do_not_reach_the_terminal_or_a_table() {
    let folder = Folder::new();
    for script in [
        "leapers batch $'no\\e]0;x\\a.csv'",
        "leapers map a1 -o $'no\\e]0;x\\a.jpg'",
        "CLICOLOR_FORCE=1 leapers map a1 --format $'no\\e]0;x\\a'",
        "echo . > $'\\e]0;x\\a.txt'; leapers survey --board *.txt >&2",
        "leapers survey --board *.txt --format csv >&2",
    ] {
        let shown = folder.run(script).1;
        assert!(shown.contains("]0;x") && !shown.contains("\x1b]"), "{script}: {shown:?}");
    }
}

#[test]
fn a_job_runs_on_the_calling_thread_if_no_other_is_to_be_had() {
    let folder = Folder::unprivileged();
    let line = "leapers map 1,1 --board 700 --method search -o";
    folder.succeeds(&format!("{line} all.png; ulimit -u 1; exec {line} one.png"));
    folder.succeeds("cmp all.png one.png");
}

#[test]
fn a_range_that_the_memory_cannot_hold_is_refused() {
    let folder = Folder::new();
    for ranges in ["..1000,1000 --board 2", "..1,2 --board ..600x600 --json"] {
        folder.fails(&format!("ulimit -v 120000; leapers survey --piece {ranges}"), 2, "memory");
    }
}

#[test]
fn a_picture_that_the_memory_cannot_hold_is_refused() {
    let folder = Folder::new();
    let script =
        "ulimit -v 200000; RAYON_NUM_THREADS=1 leapers route a1 h8 --size 16384 -o new.png";
    folder.fails(script, 2, "memory");
    assert_eq!(folder.count(), 2);
}
