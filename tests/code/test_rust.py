"""How Rust's names are resolved. Each project has orphans, so that counting everything as used fails too."""

from samples import drift, spec


def project(repo, main, files):
    manifest = '[package]\nname = "app"\n'
    source = main.replace("fn main", "\n// @story faq\nfn main")
    repo.write({"specs/s.yaml": spec("faq"), "Cargo.toml": manifest, "src/main.rs": source} | files)
    return sorted(drift(repo))


def test_use_trees_re_exports_and_globs(repo):
    main = "mod a; mod parse; use a::{self as x, b::{one as uno, *}}; use parse::*;"
    files = {
        "src/a.rs": "pub mod b; pub use self::b::three; fn up() {} fn idle() {}",
        "src/a/b.rs": "use super::*; pub fn one() { super::up() } pub fn two() { crate::top() }\n"
        "pub fn three() {} pub fn imported() {}",
        "src/parse.rs": "pub use crate::a::b::imported; pub fn parse() {}",
    }
    main += "fn top() {} fn main() { uno(); two(); x::three(); parse() }"
    assert project(repo, main, files) == ["src/a.rs idle", "src/a/b.rs imported"]


def test_a_local_hides_a_function_and_not_a_module(repo):
    main = "mod conf; fn size() {} fn load() {} fn main() { let size = 1; let conf = size; conf::load() }"
    assert project(repo, main, {"src/conf.rs": "pub fn load() {}"}) == ["src/main.rs load", "src/main.rs size"]


def test_impl_blocks_follow_their_type(repo):
    main = "mod impls; struct Used; struct Idle; struct Part; fn main() { Used.go() }"
    impls = """use crate::{Idle, Used};
    trait Go { type Out; fn go(&self) { by_default() } }
    impl Go for Used { type Out = crate::Part; }
    impl<'a> Go for &'a Idle { fn go(&self) {} }
    impl Go for String { fn go(&self) { foreign() } }
    fn by_default() {} fn foreign() {}"""
    assert project(repo, main, {"src/impls.rs": impls}) == ["src/impls.rs Idle.go", "src/main.rs Idle"]


def test_names_in_macros_and_attributes(repo):
    main = """#[macro_use] mod macros; cfg_if! { if #[cfg(unix)] { mod unix; } }
    struct Conf { #[serde(default = "port")] a: u8, #[serde(with = "hex")] b: u8 }
    mod hex { pub fn serialize() {} }
    fn port() {} fn at_call_site() {} fn helper() {} fn len() {}
    fn main() { say!(); println!("{}", unix::name(Conf::new()).len()) }"""
    files = {
        "src/macros.rs": "macro_rules! say { () => { $crate::helper(); at_call_site() } }\n"
        "macro_rules! idle { () => {} }",
        "src/unix.rs": "pub fn name() {}",
    }
    assert project(repo, main, files) == ["src/macros.rs idle", "src/main.rs len"]


def test_workspaces_renamed_crates_and_derives(repo):
    files = {
        "Cargo.toml": '[package]\nname = "app"\n[workspace.dependencies]\nkit = { package = "my-kit" }\n',
        "kit/Cargo.toml": '[package]\nname = "my-kit"\n[lib]\npath = "root.rs"\n',
        "kit/root.rs": '#[path = "sys/unix.rs"] mod imp; pub use imp::run; fn back() {}',
        "kit/sys/unix.rs": "pub fn run() { super::back() }",
        "derive/Cargo.toml": '[package]\nname = "my-derive"\n',
        "derive/src/lib.rs": "#[proc_macro_derive(Show)] pub fn expand() {} pub fn run() {}",
        "broken/Cargo.toml": "package = [",
    }
    main = "use my_derive::Show; #[derive(Show)] struct S; fn main() { ::kit::run(S) }"
    assert project(repo, main, files) == ["derive/src/lib.rs run"]


def test_test_code_is_no_drift_and_covers_nothing(repo):
    main = """#[cfg(test)] mod support; fn only_tested() {} #[cfg(not(test))] fn real() {}
    #[cfg(all(test, unix))] impl S { fn fake() { only_tested() } }
    #[tokio::test] async fn works() { only_tested() } fn main() {}"""
    files = {"src/support.rs": "mod deep; fn help() {}", "src/support/deep.rs": "fn help() {}"}
    found = ["src/main.rs only_tested", "src/main.rs real"]
    assert project(repo, main, files) == found
    repo.write({"src/main.rs": repo.read("src/main.rs").replace("#[cfg(test)] mod", "mod")})
    assert sorted(drift(repo)) == [*found, "src/support.rs help", "src/support/deep.rs help"]


def test_modules_that_macros_declare_or_include(repo):
    main = """cfg_if! { #[path = "linux.rs"] mod sys; use sys::*; #[cfg(test)] pub(crate) mod fakes; }
    include!("table.rs"); fn host() {} fn main() { open(); row() }"""
    files = {
        "src/linux.rs": "pub fn open() {} pub fn close() {}",
        "src/fakes.rs": "fn fake() {}",
        "src/table.rs": "fn row() { host() }",
    }
    assert project(repo, main, files) == ["src/linux.rs close"]


def test_an_impl_on_an_alias_follows_the_type_behind_it(repo):
    types = """pub struct Grid<T>(T); pub struct Idle;
    pub type Bytes = Grid<u8>; pub type Board = self::Bytes; pub type Spare = Idle; pub type Round = Round;"""
    impls = """use crate::types::{Board, Spare};
    impl Board { fn draw(&self) { helper() } }
    impl Spare { fn rest(&self) {} }
    fn helper() {}"""
    main = "mod impls; mod types; fn main() { types::Grid(1).draw() }"
    files = {"src/types.rs": types, "src/impls.rs": impls}
    assert project(repo, main, files) == ["src/impls.rs Spare.rest", "src/types.rs Idle"]
    repo.write({"src/types.rs": types.replace("Spare = Idle", "Spare = Grid<i8>")})
    assert sorted(drift(repo)) == ["src/types.rs Idle"]
