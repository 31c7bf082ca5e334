from samples import drift, spec

MAIN = """
    package main

    import (
        "example.com/app/internal/go-config"
        st "example.com/app/store"
        _ "example.com/app/plugin"
    )

    // @story faq
    func main() {
        config := config.Load()
        config.Idle()
        var s st.Store
        neighbour(s)
        for _, idle := range s.items { print(idle) }
    }
"""


def test_use_goes_through_packages(repo):
    repo.write(
        {
            "specs/s.yaml": spec("faq"),
            "go.mod": "module example.com/app\n",
            "main.go": MAIN,
            "more.go": "package main\nfunc neighbour(x any) { open() }\nfunc idle() {}\nfunc init() { setUp() }\nfunc setUp() {}\n",
            "open_linux.go": "package main\nfunc open() {}\n",
            "open_windows.go": "package main\nfunc open() {}\n",
            "main_test.go": "package main\nfunc TestIdle() { idle() }\n",
            "internal/go-config/c.go": "package config\nfunc Load() {}\nfunc Idle() {}\n",
            "store/type.go": "package store\ntype Store struct{}\ntype Unused struct{}\nfunc Load() {}\n",
            "store/methods.go": "package store\nfunc (s *Store) Get() { deep() }\nfunc (Unused) Get() {}\nfunc deep() {}\n",
            "plugin/p.go": "package plugin\nvar _ = register()\nfunc register() int { return 1 }\n",
        }
    )
    assert drift(repo) == [
        "internal/go-config/c.go Idle",
        "more.go idle",
        "store/methods.go Unused.Get",
        "store/type.go Load",
    ]


def test_a_method_on_an_alias_follows_the_type_behind_it(repo):
    files = {
        "a.go": "type Grid struct{}\ntype Idle struct{}\n// @story faq\nfunc Play(g Grid) { g.Draw() }",
        "b.go": "type Board = Grid\ntype Spare = Idle",
        "c.go": "func (b Board) Draw() { helper() }\nfunc (s Spare) Rest() {}\nfunc helper() {}",
    }
    repo.write({"specs/s.yaml": spec("faq")} | {path: f"package app\n{text}\n" for path, text in files.items()})
    assert sorted(drift(repo)) == ["c.go Spare.Rest"]
